"""The one writer. Writes that wait together share a commit, and so one sync of the disk."""

import asyncio

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.database import InDoubt, blames_the_rows, is_outage, may_have_committed
from bot.store.rows import ORDER, Rows

_CHUNK = 200


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self.failing = False  # whether the last commit met an outage
        self._engine = engine
        self._waiting: list[tuple[Rows, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    def write(self, rows: Rows) -> asyncio.Future[None]:
        """Done once the rows are committed. No two writes in flight may touch the same row."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((rows, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return done

    async def finish(self) -> None:
        if self._task and not self._task.done():
            await self._task

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: list[tuple[Rows, asyncio.Future[None]]], *, again: bool = True) -> None:
        failure = None
        try:
            await self._commit([rows for rows, _ in batch])
        except Exception as error:
            # A connection that died before the commit applied nothing, so a fresh one may try again.
            if again and isinstance(error, DBAPIError) and error.connection_invalidated:
                return await self._settle(batch, again=False)
            if len(batch) > 1 and blames_the_rows(error):
                for write in batch:  # one bad write must not fail its neighbours
                    await self._settle([write])
                return None
            failure = error
        self.failing = failure is not None and is_outage(failure) and not blames_the_rows(failure)
        for _, done in batch:
            if not done.done():
                done.set_exception(failure) if failure else done.set_result(None)
        return None

    async def _commit(self, batch: list[Rows]) -> None:
        merged: Rows = {}
        for rows in batch:
            for statement, values in rows.items():
                merged.setdefault(statement, []).extend(values)
        async with self._engine.connect() as connection:
            for statement in ORDER:
                values = merged.get(statement, [])
                for start in range(0, len(values), _CHUNK):
                    await connection.execute(statement, values[start : start + _CHUNK])
            try:
                await connection.commit()
            except Exception as error:
                if may_have_committed(error):
                    raise InDoubt("The database did not confirm a commit.") from error
                raise

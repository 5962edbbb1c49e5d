"""Keeps a second process off a database that must have only one."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import URL, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.admin.problem import Problem, named, reaching
from bot.store.database import APPLICATION, sqlite_file

_OTHERS = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()"
).bindparams(name=APPLICATION)


@contextmanager
def sole_use_of_file(url: URL) -> Iterator[None]:
    """The system frees the lock however the process ends. PostgreSQL needs none."""
    path = sqlite_file(url)
    if path is None:
        yield
        return
    lock = FileLock(f"{path.resolve()}.lock")
    with reaching(url):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise _in_use(url) from None
    try:
        yield
    finally:
        lock.release()


async def require_sole_use_of_server(connection: AsyncConnection) -> None:
    """A running bot always has a connection. One that has just closed lingers, so this looks a few times."""
    for _ in range(20):
        others = await connection.scalar(_OTHERS)
        await connection.rollback()  # the view is frozen within a transaction
        if not others:
            return
        await asyncio.sleep(0.1)
    raise _in_use(connection.engine.url)


def _in_use(url: URL) -> Problem:
    return Problem(f"Another dgbot is using {named(url)}. Stop it first.")

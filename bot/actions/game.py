"""Runs actions: finds the caller's campaign, and takes one change at a time in each server."""

import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

from cachetools import TTLCache

from bot.actions.caller import Caller
from bot.actions.table import Table
from bot.actions.workers import Workers
from bot.dice import Rng
from bot.errors import Refusal
from bot.rules.play import RandomDice
from bot.store.state import Campaign, Setup
from bot.store.store import Stale, Store

P = ParamSpec("P")
T = TypeVar("T")
Action = Callable[Concatenate[Table, P], Awaitable[T]]

HEAVY_PER_MINUTE = 20
_REMEMBERED = 10_000
_NOWHERE = Campaign(0, 0, Setup())


class Game:
    def __init__(self, store: Store, rng: Rng) -> None:
        self.store = store
        self.rng = rng
        self.dice = RandomDice(rng)
        self.workers = Workers()
        self._heavy: TTLCache[int, deque[float]] = TTLCache(100_000, 60)
        self._met: set[int] = set()
        self._met_before: set[int] = set()

    async def close(self) -> None:
        await self.store.close()
        await self.workers.close()

    async def run(self, caller: Caller, action: Action[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """An action in the campaign of the caller's channel."""
        return await self.run_in(0, caller, action, *args, **kwargs)

    async def run_in(
        self, campaign: int, caller: Caller, action: Action[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """An action in the campaign that a control names, which must be one of this server's."""
        server = caller.server
        if not server:
            return await action(self._table(caller, [_NOWHERE], campaign), *args, **kwargs)
        async with self.store.lock(server):
            held = self.store.cached(server) or await self.store.load(server)
            try:
                return await action(self._table(caller, held, campaign), *args, **kwargs)
            except Stale:
                held = await self.store.load(server)
                return await action(self._table(caller, held, campaign), *args, **kwargs)

    async def look(self, caller: Caller, campaign: int = 0) -> Table:
        """A table for reading only, which holds up no other command."""
        server = caller.server
        held = self.store.cached(server) if server else [_NOWHERE]
        if held is None:
            async with self.store.lock(server):
                held = self.store.cached(server) or await self.store.load(server)
        return self._table(caller, held, campaign)

    def sheetless(self, caller: Caller) -> Table:
        """A table for a roll that needs no campaign, and so no database."""
        return Table(self, caller, [], _NOWHERE)

    def first_time(self, key: int) -> bool:
        """False for a recent repeat. The journal catches the rest, for whatever was stored."""
        if key in self._met or key in self._met_before:
            return False
        if len(self._met) >= _REMEMBERED:
            self._met_before, self._met = self._met, set()
        self._met.add(key)
        return True

    def ration(self, caller: Caller) -> None:
        """Count an import, export, odds query or chart against its user's allowance."""
        now, times = time.monotonic(), self._heavy.get(caller.user) or deque(maxlen=HEAVY_PER_MINUTE)
        if len(times) == HEAVY_PER_MINUTE and now - times[0] < 60:
            raise Refusal(f"Imports, exports, odds and charts are limited to {HEAVY_PER_MINUTE} a minute.")
        times.append(now)
        self._heavy[caller.user] = times

    def _table(self, caller: Caller, held: list[Campaign], wanted: int) -> Table:
        if wanted:
            campaign = next((each for each in held if each.id == wanted), None)
            if campaign is None:
                raise Refusal("That card belongs to a campaign that is not here.")
        elif len(held) == 1:
            campaign = held[0]
        else:
            bound = (each for place in caller.places for each in held if place in each.setup.channels)
            campaign = next(bound, None) or next(each for each in held if each.setup.main)
        return Table(self, caller, held, campaign)

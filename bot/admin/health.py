"""The running bot notes how it is every few seconds, and `dgbot health` reads that."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.admin.notes import Note
from bot.admin.problem import Problem
from bot.errors import Refusal
from bot.settings import Settings

if TYPE_CHECKING:
    from bot.store.store import Store

INTERVAL = 5.0
_DATABASE_WAIT = 10
_STALE = 30
_WELL = "Connected to Discord and the database."


def read(settings: Settings) -> str:
    written, state = Note(settings, "health").read()
    if time.time() - written > _STALE:
        raise Problem("The bot is not running, or has stopped responding.")
    if state != _WELL:
        raise Problem(state)
    return state


async def report(settings: Settings, store: "Store", connected: Callable[[], bool]) -> None:
    """Until cancelled."""
    note = Note(settings, "health")
    try:
        while True:
            state = await _state(store, connected)
            with suppress(OSError):  # a note that goes stale reads as unhealthy
                note.write(time.time(), state)
            await asyncio.sleep(INTERVAL if connected() else min(INTERVAL, 1))
    finally:
        with suppress(OSError):
            note.write(0)


async def _state(store: "Store", connected: Callable[[], bool]) -> str:
    try:
        async with asyncio.timeout(_DATABASE_WAIT):
            await store.ping()
    except (Refusal, TimeoutError):
        return "The bot cannot use its database. Its log says why."
    return _WELL if connected() else "The bot is not connected to Discord."

"""Connects to SQLite or PostgreSQL, and says in plain words when that fails."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import Refusal

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
# Short enough that the refusal still meets Discord's three seconds.
_LOCK_WAIT = 1.5


class DatabaseProblem(Exception):
    """Something that an admin has to put right. The message says what."""


class Unavailable(Refusal):
    """The database could not be read or written just now."""


def database_url(typed: str) -> URL:
    """The URL with the driver that we use, whichever one it names."""
    try:
        url = make_url(typed)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise DatabaseProblem(
            "DATABASE_URL must look like sqlite:///path/to/dgbot.db or postgresql://user:password@host/dgbot."
        ) from None
    if "sslmode" in url.query:  # hosts hand out libpq's spelling
        url = url.difference_update_query(["sslmode"]).update_query_dict({"ssl": url.query["sslmode"]})
    return url


def sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        return None
    return Path(url.database or "")


def create_engine(url: URL) -> AsyncEngine:
    # Parameters hold secret rolls, so they stay out of exceptions and logs.
    if url.get_backend_name() != "sqlite":
        timeouts = {"timeout": 5, "command_timeout": 60}
        return create_async_engine(url, hide_parameters=True, connect_args=timeouts)
    if path := sqlite_file(url):
        path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_async_engine(url, hide_parameters=True, connect_args={"timeout": _LOCK_WAIT})
    event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.execute("PRAGMA foreign_keys=ON")
    cursor.close()


def is_outage(error: BaseException) -> bool:
    """asyncpg's own errors, raised while connecting, come through SQLAlchemy unwrapped."""
    return isinstance(error, SQLAlchemyError | OSError) or type(error).__module__.startswith("asyncpg")


def cause_of(error: BaseException) -> str:
    """The driver's one-line reason, with no statement or data."""
    reason = getattr(error, "orig", None) or error
    return (str(reason).splitlines() or [type(reason).__name__])[0]


def unavailable(error: BaseException) -> Unavailable:
    cause = cause_of(error).lower()
    if "locked" in cause:
        state = "is locked by another program"
    elif any(word in cause for word in ("full", "space", "disk")):
        state = "cannot write to its disk, which may be full"
    else:
        state = "cannot be reached"
    return Unavailable(
        f"The bot's database {state}. Nothing was changed. Try again shortly, or tell its admin."
    )

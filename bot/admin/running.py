"""Runs the bot until a signal stops it."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from sqlalchemy import URL

from bot.admin import health
from bot.admin.backoff import Backoff
from bot.admin.check import NEW_TOKEN
from bot.admin.locking import sole_use_of_file
from bot.admin.problem import Problem, named, reaching
from bot.app import Bot, create_bot
from bot.settings import Settings
from bot.store.database import Unavailable, cause_of

log = logging.getLogger(__name__)

# Within the time that docker-compose.yml allows for stopping.
_GRACE = 30
# What discord.py calls the tasks that answer commands, and those that answer controls.
_ANSWERING = ("CommandTree-invoker", "discord.py: on_control")
_REFUSED = f"Discord refused DISCORD_TOKEN. {NEW_TOKEN}"
_CLOSED = {
    4004: _REFUSED,
    4010: "Discord refused these shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Set SHARD_COUNT to one for every 1,000 servers.",
}


def run(settings: Settings, url: URL) -> None:
    with sole_use_of_file(url):
        asyncio.run(_run(settings, url))


async def _run(settings: Settings, url: URL) -> None:
    with reaching(url):
        bot = create_bot(settings)
    serving = asyncio.create_task(_serve(bot, url))
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await serving
            return
        log.info("Stopping once the commands in flight are answered.")
        await _finish(bot)
    finally:
        await bot.close()


async def _serve(bot: Bot, url: URL) -> None:
    with reaching(url):
        await bot.game.store.open()
    log.info("Using the database %s", named(url))
    backoff = _ration_sessions(bot)
    async with health.reported(bot.settings, bot.game.store, lambda: _connected(bot)):
        await backoff.wait(backoff.shards)
        with reaching(url):
            await _connect(bot)


def _ration_sessions(bot: Bot) -> Backoff:
    backoff, space_out = Backoff(bot.settings), bot.before_identify_hook
    backoff.spend(0)  # so that a folder that cannot be written is found before connecting

    async def before_identify_hook(shard_id: int | None, *, initial: bool = False) -> None:
        await space_out(shard_id, initial=initial)
        await backoff.wait(1)
        backoff.spend()

    bot.before_identify_hook = before_identify_hook  # type: ignore[method-assign]
    return backoff


async def _connect(bot: Bot) -> None:
    try:
        await bot.login(bot.settings.discord_token.get_secret_value())
        gc.freeze()  # what is loaded by now stays, so collections need not walk it
        gc.set_threshold(50_000)  # a command's objects are mostly gone before a collection looks at them
        await bot.connect()
    except discord.LoginFailure:
        raise Problem(_REFUSED) from None
    except discord.ConnectionClosed as closed:
        raise Problem(_CLOSED.get(closed.code, f"Discord closed the connection ({closed.code}).")) from None
    except discord.HTTPException as error:
        raise Problem(f"Discord refused to start the bot: {' '.join(str(error).split())[:500]}") from None
    except Unavailable as error:
        raise Problem(error.reason) from None
    except (aiohttp.ClientError, OSError) as error:
        raise _unreachable(error) from None
    except AttributeError as error:
        # discord.py tries to resume even when its very first connection failed, and has no socket to ask.
        if error.name != "sequence" or error.__context__ is None:
            raise
        raise _unreachable(error.__context__) from None


def _unreachable(error: BaseException) -> Problem:
    return Problem(f"Cannot connect to Discord: {cause_of(error)}. Check the network, and start it again.")


def _connected(bot: Bot) -> bool:
    if not bot.is_ready():
        return False
    if isinstance(bot, discord.AutoShardedClient):
        return not any(shard.is_closed() for shard in bot.shards.values())
    return bot.ws.open


async def _finish(bot: Bot) -> None:
    """Replies go over HTTP, so they outlast the gateway."""
    if isinstance(bot, discord.AutoShardedClient):  # its shards read on in tasks of their own
        await asyncio.gather(*[shard.disconnect() for shard in bot.shards.values()])
    if answering := [task for task in asyncio.all_tasks() if task.get_name() in _ANSWERING]:
        _, late = await asyncio.wait(answering, timeout=_GRACE)
        for task in late:
            task.cancel()

import re
import sys
import time

import pytest
from aiohttp import web

from bot.admin.backoff import Backoff
from bot.settings import Settings
from bot.store.database import database_url
from tests.loopback.process import until
from tests.loopback.server import TOKEN
from tests.process.cluster import free_port
from tests.process.outcomes import health_becomes, refusal, success
from tests.process.traffic import ANN, SERVER, enlist, lose_san
from tests.store.databases import dump, sql, sqlite_only


@sqlite_only
@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "Discord refused DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "Bot abc"}, "spaces"),
        ({"SHARD_IDS": "0"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
        ({"DATABASE_URL": "mysql://127.0.0.1/dgbot"}, "must look like"),
        ({"DATABASE_URL": "sqlite://"}, "in memory"),
        ({"DATABASE_URL": "sqlite:////dev/null/dgbot.db"}, "Cannot use the database"),
    ],
)
async def test_a_bad_setting_is_one_line(dgbot, discord, settings, words):
    assert words in await refusal(dgbot(**settings))
    assert discord.identifies == 0


@pytest.mark.parametrize("shards", [{}, {"SHARD_COUNT": 1}])
@pytest.mark.parametrize(("code", "words"), [(4004, "refused DISCORD_TOKEN"), (4011, "Set SHARD_COUNT")])
async def test_a_refusal_by_the_gateway_is_one_line(dgbot, discord, shards, code, words):
    discord.close_code = code
    assert words in await refusal(dgbot(**shards))
    assert discord.identifies == 1


async def test_an_unreachable_discord_is_one_line(dgbot):
    assert "Cannot connect to Discord" in await refusal(dgbot(LOOPBACK_PORT=free_port()))


@pytest.mark.parametrize("job", ["run", "check", "backup"])
async def test_an_unreachable_database_is_one_line_without_its_password(dgbot, job):
    line = await refusal(dgbot(f"postgresql://dgbot:hunter2@127.0.0.1:{free_port()}/dgbot"), job)
    assert "Cannot use the database" in line and "hunter2" not in line


@sqlite_only
async def test_a_second_process_on_one_file_is_refused(bot, discord):
    assert "Another dgbot is using" in await refusal(bot)
    await enlist(discord)
    await health_becomes(bot, "Connected")


async def test_a_database_from_a_newer_release_is_refused_untouched(bot, discord, url):
    await enlist(discord)
    await bot.stop()
    await sql(url, "UPDATE alembic_version SET version_num = '9999'")
    before = await dump(url)
    for job in ("run", "check"):
        assert "newer release" in await refusal(bot, job)
    assert await dump(url) == before
    assert await sql(url, "SELECT * FROM alembic_version") == [("9999",)]


async def test_restarts_are_immediate_quiet_and_sync_once(bot, discord):
    for _ in range(3):
        await bot.kill()
        await bot.spawn()
        await bot.connected()
    assert (discord.identifies, discord.syncs) == (4, 1)
    assert "Invite the bot: https://discord.com/oauth2/authorize" in bot.log
    assert "WARNING" not in bot.log


async def test_a_crash_loop_waits_before_it_connects(dgbot, discord, url, tmp_path):
    backoff = Backoff(Settings(database_url=url, data_dir=tmp_path, _env_file=None))
    unused = backoff.delay(100)
    bot = await dgbot().start()
    await bot.kill()
    assert backoff.delay(100) > unused + 1
    backoff.spend(100)
    await bot.spawn()
    await until(lambda: "too often" in bot.log)
    await health_becomes(bot, "not connected to Discord")
    assert await bot.stop() == 0
    assert discord.identifies == 1


@pytest.mark.parametrize(("count", "processes"), [(1, 1), (4, 1), (4, 4), (16, 2)])
def test_a_day_of_crashing_stays_far_below_discords_limit(tmp_path, monkeypatch, count, processes):
    now, sessions = 1e9, 0
    monkeypatch.setattr(time, "time", lambda: now)
    shards = list(range(count // processes))
    settings = Settings(
        database_url=f"sqlite:///{tmp_path / 'x.db'}", shard_count=count, shard_ids=shards, _env_file=None
    )
    while (now := now + Backoff(settings).delay(len(shards)) + 1) < 1e9 + 86_400:
        Backoff(settings).spend(len(shards))
        sessions += count
    assert 300 < sessions < 500


async def test_health_follows_the_gateway(dgbot, discord):
    bot = dgbot()
    assert "not running" in await refusal(bot, "health")
    await bot.start()
    await health_becomes(bot, "Connected")
    discord.answering.clear()
    await discord.sockets[0].close(code=4000)
    await health_becomes(bot, "not connected to Discord")
    discord.answering.set()
    await health_becomes(bot, "Connected")
    assert discord.identifies == 1


async def test_the_log_ties_an_error_id_to_its_traceback_and_holds_no_secret(dgbot, discord, url):
    bot = await dgbot(LOG_LEVEL="DEBUG").start()
    await enlist(discord)
    roll = await discord.slash(SERVER, ANN, "roll", test="1d6+777 # the ledger", hidden=True)
    assert "the ledger" in roll.text

    async def reject_once(_):
        discord.before_reply = None
        return web.json_response({"code": 50035, "message": "Invalid Form Body"}, status=400)

    discord.before_reply = reject_once
    [reference] = re.findall(r"error `(\w+)`", (await lose_san(discord)).text)
    await bot.stop()
    assert f"Error {reference} in /agent set\nTraceback" in bot.log
    for secret in (TOKEN, "interaction-token", "the ledger", "+777", database_url(url).password):
        assert not secret or secret not in bot.log


async def test_check_creates_nothing_and_then_reports_what_is_there(dgbot, discord, tmp_path):
    bot = dgbot()
    assert "from empty to" in await success(bot, "check")
    assert not list(tmp_path.iterdir())
    await bot.start()
    await enlist(discord)
    report = await success(bot, "check")
    assert "1 campaign and 1 sheet" in report and "up to date" in report


async def test_help_imports_nothing_heavy(dgbot):
    imports = await success(dgbot(command=(sys.executable, "-X", "importtime", "-m", "bot")), "--help")
    assert "restore" in imports
    assert not re.search(r"\| +(discord|sqlalchemy|pydantic)$", imports, re.MULTILINE)


@sqlite_only
async def test_the_demo_serves_its_table_until_it_is_stopped(dgbot):
    demo = dgbot(command=(sys.executable, "-m", "bot"), DISCORD_TOKEN="")
    await demo.spawn("demo", "--no-browser", "--port", port := free_port())
    await until(lambda: "Ctrl+C" in demo.log or demo.child.returncode is not None)
    assert f":{port}" in demo.log
    assert await demo.stop() == 0
    assert "Traceback" not in demo.log and "WARNING" not in demo.log

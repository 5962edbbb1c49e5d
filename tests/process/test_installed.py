"""The whole product, from the environment that DGBOT_TEST_INSTALLED names, or else from this one."""

import os
import sys

import pytest

from tests.loopback import File
from tests.loopback.process import LAUNCHER
from tests.process.outcomes import refusal, success
from tests.process.traffic import ANN, SERVER, enlist

INSTALLED = os.environ.get("DGBOT_TEST_INSTALLED")
PYTHON = f"{INSTALLED}/bin/python" if INSTALLED else sys.executable


async def test_it_migrates_reads_its_rules_and_starts_its_workers(dgbot, discord):
    bot = await dgbot(command=(PYTHON, "-P", LAUNCHER)).start()
    await enlist(discord)
    [exported] = (await discord.slash(SERVER, ANN, "agent export")).files.items()
    assert "Twin" in (await discord.slash(SERVER, 8, "agent import", file=File(*exported), name="Twin")).text
    [chart] = (await discord.slash(SERVER, ANN, "agent history", chart="san")).files.values()
    assert chart.startswith(b"\x89PNG")
    assert "2 sheets" in await success(bot, "backup")
    assert await bot.stop() == 0
    assert "WARNING" not in bot.log and "ERROR" not in bot.log


@pytest.mark.skipif(not INSTALLED, reason="needs an installation without extras")
async def test_the_demo_names_its_missing_extra(dgbot):
    assert "[demo]" in await refusal(dgbot(command=(f"{INSTALLED}/bin/dgbot",)), "demo")

"""Initiative rolled each round, with several actions. From a fan handbook for the older game."""

from dataclasses import replace

from bot.rules.agent import Agent
from bot.rules.play import Play
from bot.rules.procedures import Procedures


def apply(standard: Procedures) -> Procedures:
    return replace(standard, initiative=_initiative)


def _initiative(play: Play, agent: Agent) -> tuple[int, int]:
    play.house_rule("rolled initiative")
    dex = agent.stats.get("DEX", 0)
    die = "1D10" if "gun-ready" in agent.conditions else "1D6"
    return dex + play.roll(agent.id, "initiative", die), max(1, dex // 4)

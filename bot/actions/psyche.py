"""`/bond` and `/disorder`."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.actions import sanity
from bot.actions.editing import editable, save_edit
from bot.actions.report import Answer, Report
from bot.actions.table import Table
from bot.errors import Refusal
from bot.rules import bonds, disorders, editing
from bot.rules.agent import MAX_ITEMS, Agent, Bond, Disorder, Source, by_id, swap
from bot.rules.events import Offer
from bot.rules.names import clean_name, distinct, fold, pick
from bot.rules.sanity import TEMPORARY_INSANITY
from bot.rules.sheet import add_bond, live_bond, shift_bond


def bond_labels(held: Sequence[Bond]) -> dict[str, int]:
    return distinct((bond.id, bond.name) for bond in held)


def disorder_labels(held: Sequence[Disorder]) -> dict[str, int]:
    return distinct((disorder.id, disorder.title) for disorder in held)


def find_bond(agent: Agent, typed: str) -> Bond:
    named = bond_labels(agent.bonds)
    number = named[pick(typed, named, "Bond", "/agent sheet")]
    return next(bond for bond in agent.bonds if bond.id == number)


def find_disorder(agent: Agent, typed: str, among: Sequence[Disorder]) -> Disorder:
    """With nothing typed, the only one that fits."""
    if not among:
        raise Refusal(f"{agent.name} has no disorder that this applies to.", "/disorder history")
    named = disorder_labels(among)
    if not typed.strip() and len(among) > 1:
        raise Refusal(f"Which disorder: {', '.join(named)}?")
    number = named[pick(typed, named, "disorder", "/disorder history")] if typed.strip() else among[0].id
    return next(disorder for disorder in among if disorder.id == number)


async def add_a_bond(table: Table, who: str, name: str, score: int | None, delta_green: bool) -> Report:
    agent, name = editable(table, who), clean_name(name)
    _require_new_bond_name(agent, name)
    cha = agent.stats.get("CHA", 0)
    if score is not None and not 1 <= score <= cha:
        raise Refusal(f"A Bond's score is from 1 to CHA, which is {cha}.", "/bond add name:Sam score:10")
    return await save_edit(table, add_bond(agent, name, score or cha, delta_green=delta_green))


async def set_bond(
    table: Table, who: str, typed: str, value: str, name: str, delta_green: bool | None
) -> Report:
    agent = editable(table, who)
    bond = find_bond(agent, typed)
    if not (value or name or delta_green is not None):
        raise Refusal("Give a new score, a new name, or delta_green.", "/bond set bond:Partner value:-1")
    if name:
        _require_new_bond_name(agent, clean_name(name), bond.id)
        bond = replace(bond, name=clean_name(name))
    bond = bond if delta_green is None else replace(bond, delta_green=delta_green)
    agent = replace(agent, bonds=swap(agent.bonds, bond))
    if value:
        live_bond(agent, bond.id)
        score = editing.number(table.play, agent, value, bond.score, 0, agent.stats.get("CHA", 0))
        agent = shift_bond(table.play, agent, bond.id, score - bond.score)
    return await save_edit(table, agent)


async def remove_bond(table: Table, who: str, typed: str) -> Report:
    agent = editable(table, who)
    gone = find_bond(agent, typed)
    return await save_edit(
        table, replace(agent, bonds=tuple(bond for bond in agent.bonds if bond is not gone))
    )


async def bond_with_team(
    table: Table, who: str | int, teammates: str = "", paying: str = "", first: int = 0
) -> Report:
    agent = table.actor(who)
    others = [each for each in table.agents() if each.id != agent.id]
    team = table.find_all(teammates, others, "teammate") or [
        each for each in table.team() if each.id != agent.id
    ]
    if not team:
        raise Refusal(f"{agent.name} has no living teammate to bond with.")
    if teammates and len(team) > bonds.MAX_TEAMMATES:
        raise Refusal(f"Bonding takes up to {bonds.MAX_TEAMMATES} teammates.")
    payer = live_bond(agent, find_bond(agent, paying).id) if paying else None
    if payer and payer.delta_green:
        raise Refusal("The Bond that pays is one from outside Delta Green.")
    sanity.require_sanity(agent)
    names = [each.name for each in sorted(team, key=lambda each: each.id != first)]
    table.play.keep(bonds.bond_with_team(table.play, agent, names, payer.id if payer else None))
    return await table.commit("follow-up", agent.id, "Bonding")


async def bond_offered(table: Table, offer: Offer, answer: Answer) -> Report:
    """Open to each teammate once, so it stays open."""
    assert table.parent
    agent, done = table.sheet(), offer.data or []
    if agent.id == offer.who or agent.id in done:
        raise Refusal("This test is for each teammate to take, once.")
    again = replace(offer, data=[*done, agent.id])
    table.parent = replace(
        table.parent, offers=tuple(again if o.ask == "bonding" else o for o in table.parent.offers)
    )
    return await bond_with_team(table, agent.id, first=offer.who)


async def add_disorder(table: Table, who: str, name: str, source: Source | Literal[""], cause: str) -> Report:
    agent = editable(table, who)
    name = disorders.standard_name(table.rules.data.sanity, name)
    if any(fold(each.name) == fold(name) for each in agent.disorders):
        raise Refusal(f"{agent.name} already has that disorder.", "/disorder history")
    if len(agent.disorders) >= MAX_ITEMS:
        raise Refusal(f"A sheet is limited to {MAX_ITEMS} disorders.")
    table.play.cause = cause
    return await save_edit(table, disorders.gain(table.play, agent, source, name))


async def name_disorder(table: Table, who: str, name: str, typed: str) -> Report:
    agent = editable(table, who)
    unnamed = [each for each in agent.disorders if not each.name][:1]
    disorder = find_disorder(agent, typed, agent.disorders if typed or not unnamed else unnamed)
    return await save_edit(table, disorders.name(table.play, agent, disorder, name))


async def name_offered(table: Table, offer: Offer, answer: Answer) -> Report:
    agent, disorder = _offered(table, offer)
    table.play.keep(disorders.name(table.play, agent, disorder, answer.value or answer.fields["name"]))
    return await table.commit("edit", agent.id)


async def source_offered(table: Table, offer: Offer, answer: Answer) -> Report:
    agent, disorder = _offered(table, offer)
    sourced = replace(disorder, source=sanity.source_of(answer))
    table.play.keep(replace(agent, disorders=swap(agent.disorders, sourced)))
    return await table.commit("edit", agent.id)


async def episode(table: Table, who: str, typed: str, end: bool) -> Report:
    agent = table.actor(who)
    fitting = [each for each in agent.disorders if each.state == ("episode" if end else "active")]
    disorder = find_disorder(agent, typed, fitting)
    if end:
        table.play.keep(disorders.record(table.play, agent, disorder, "subsided"))
        return await table.commit("follow-up", agent.id, "Episode over")
    return await _begin_episode(table, agent, disorder)


async def episode_offered(table: Table, offer: Offer, answer: Answer) -> Report:
    return await _begin_episode(table, *_offered(table, offer))


async def repress(table: Table, who: str, bond: str, typed: str) -> Report:
    agent = table.actor(who)
    acute = [each for each in agent.disorders if each.state == "episode"]
    insanity = not typed and (TEMPORARY_INSANITY in agent.conditions or not acute)
    return await sanity.repress(
        table, agent, find_bond(agent, bond).id, 0 if insanity else find_disorder(agent, typed, acute).id
    )


async def remit(table: Table, who: str, typed: str, relapse: bool) -> Report:
    agent = editable(table, who)
    disorder = find_disorder(
        agent, typed, [each for each in agent.disorders if (each.state == "remission") == relapse]
    )
    return await save_edit(
        table, disorders.record(table.play, agent, disorder, "relapse" if relapse else "remission")
    )


async def remove_disorder(table: Table, who: str, typed: str) -> Report:
    agent = editable(table, who)
    gone = find_disorder(agent, typed, agent.disorders)
    return await save_edit(
        table, replace(agent, disorders=tuple(each for each in agent.disorders if each is not gone))
    )


async def _begin_episode(table: Table, agent: Agent, disorder: Disorder) -> Report:
    table.play.keep(disorders.begin_episode(table.play, agent, disorder))
    return await table.commit("follow-up", agent.id, "Acute episode")


def _offered(table: Table, offer: Offer) -> tuple[Agent, Disorder]:
    agent = table.play.cast[offer.who]
    disorder = by_id(agent.disorders, offer.number)
    assert disorder  # or the offer would have lapsed
    return agent, disorder


def _require_new_bond_name(agent: Agent, name: str, besides: int = 0) -> None:
    if any(fold(bond.name) == fold(name) and bond.id != besides and bond.score for bond in agent.bonds):
        raise Refusal(f"{agent.name} already has a Bond of that name.", "/bond set")

"""`/damage`, `/heal` and `/rest`, and the tests that follow a wound."""

import re
from typing import Literal

import msgspec

from bot.actions import consent
from bot.actions.fighting import require_action_left, require_may_set_armor
from bot.actions.report import Answer, Report
from bot.actions.rolling import rated
from bot.actions.table import Table
from bot.dice import tidy
from bot.errors import Refusal, Unknown
from bot.rules import attack, care, hazards, notation, rest, turns, wounds
from bot.rules.agent import MAX_NUMBER, Agent, Value
from bot.rules.checks import Check, check_of
from bot.rules.equipment import damage_dice
from bot.rules.events import Offer
from bot.rules.firing import MAX_TARGETS
from bot.rules.hits import Blow, strike
from bot.rules.names import fold, pick
from bot.rules.play import Play
from bot.rules.rulebook import Rulebook

Rest = Literal["sleep", "day", "stimulants", "hard-drugs", "overwork", "motivation"]
EXAMPLE = "/damage amount:1d6"
_HOLDING, _NO_AIR = "holding breath", "no air"
_AIRLESS = ("lack of air", "air", "drowning", "suffocation", "suffocating")
_FALL = re.compile(
    r"(uncontrolled )?fall(?:ing)?:? ?([0-9]{1,4}) ?(?:m|metres?|meters?)?,?( uncontrolled)?", re.I
)


class DamageRequest(Value, frozen=True):
    amount: str
    target: str = ""
    armor: int | None = None
    cover: int = 0
    armor_piercing: int = 0
    turns: int = 1
    exertion: bool = False
    hidden: bool = False


class HealRequest(Value, frozen=True):
    target: str = ""
    kind: care.Care | Literal[""] = ""
    skill: str = ""
    modifier: int = 0
    kit: bool = False
    hidden: bool = False
    agent: str = ""


def harms(rules: Rulebook) -> list[str]:
    return ["fall 3", "fall 3 uncontrolled", "fall 10", _HOLDING, _NO_AIR, *rules.data.body.hazards]


async def damage(table: Table, request: DamageRequest) -> Report:
    table.conceal(request.hidden)
    targets = controlled(table, request.target)
    require_may_set_armor(table, targets, request.armor)
    title, label = "", ""
    for target in targets:
        if target.dead:
            raise Refusal(f"{target.name} is already dead.")
        target, title, label = _harm(table.play, target, request)
        table.play.keep(target)
    return await table.commit(
        "damage", _subject(targets), title, label, targets=[each.id for each in targets]
    )


def _subject(agents: list[Agent]) -> int:
    """A card about one person is headed with their name, which its lines then leave out."""
    return agents[0].id if len(agents) == 1 else 0


def controlled(table: Table, typed: str) -> list[Agent]:
    """One or more of the caller's sheets; for a Handler, `everyone` is every Agent."""
    table.require_server()
    if table.handler and typed.strip():
        found = table.several(typed)
    else:
        found = table.find_all(typed, table.controlled(), "Agent of yours") or [table.sheet()]
    if len(found) > MAX_TARGETS * 2:
        raise Refusal(f"That is limited to {MAX_TARGETS * 2} at once.")
    return [table.actor(agent.id) for agent in found]


def _harm(play: Play, target: Agent, request: DamageRequest) -> tuple[Agent, str, str]:
    text, _, label = (part.strip() for part in tidy(request.amount).partition("#"))
    if fall := _FALL.fullmatch(text):
        return hazards.fall(play, target, int(fall[2]), uncontrolled=bool(fall[1] or fall[3])), text, label
    if fold(text) in ("fall", "falling"):
        raise Refusal("Say how far the fall is, in metres.", "/damage amount:fall 6")
    if text[:1].isdigit() or notation.starts_as_dice(text):
        typed = notation.read(request.amount)
        dice = "" if typed.lethality else damage_dice(typed.dice.text if typed.dice else str(typed.rating))
        blow = Blow(
            dice,
            typed.lethality,
            armor_piercing=request.armor_piercing,
            armor=request.armor,
            cover=request.cover,
        )
        for _ in range(typed.times):
            target = target if target.dead else strike(play, target, blow)
        return target, dice or f"Lethality {typed.lethality}%", typed.label
    known = play.rules.data.body.hazards
    try:
        name = _NO_AIR if fold(text) in _AIRLESS else pick(text, [_HOLDING, _NO_AIR, *known], "hazard")
    except Unknown as error:
        raise Unknown(f"Damage is dice, L10, a fall or a hazard. {error}", EXAMPLE) from None
    if name not in known:
        target = hazards.go_without_air(
            play, target, request.turns, breath=name == _HOLDING, exertion=request.exertion
        )
        return target, name, label
    hazard = known[name]
    for _ in range(request.turns if hazard.kind == "fire" else 1):
        target = target if target.dead else hazards.expose(play, target, hazard)
    if hazard.timing and not label:
        label = f"Tested every {hazard.timing}" if hazard.kind == "disease" else f"Onset {hazard.timing}"
        label += "; there is an antidote" * hazard.antidote
    return target, name, label


async def heal(table: Table, request: HealRequest) -> Report:
    table.require_server()
    table.conceal(request.hidden)
    outsider = request.skill.strip()[:1].isdigit() and not request.agent
    medic = table.stand_in("Medic") if outsider else table.actor(request.agent)
    if request.target.strip():
        patient = table.enlist(table.find(request.target, table.known(), "patient"))
    else:
        patient = table.play.keep(table.sheet(request.agent))
    kind = request.kind or ("resuscitate" if patient.dead and not patient.npc else "first-aid")
    check = rated(table, medic, request.skill or care.SKILLS[kind])
    check = Check(care.SKILLS[kind], "skill", check.rating) if check.kind == "number" else check
    treatment = care.Treatment(kind, check, request.modifier, request.kit)
    action = consent.pending(table, medic.id, [patient.id], kind.replace("-", " ").title(), treatment)
    needs_ruling = patient.dead and table.has_handler and not table.handler
    if table.controls(patient) and not needs_ruling:
        return await treat(table, action)
    if not patient.npc and "airless" not in patient.conditions:
        care.require_need(patient, kind)
    return await consent.wait_for(
        table, "consent", "heal", [patient.id], action, handler_only=needs_ruling and not patient.npc
    )


async def treat(table: Table, action: consent.Pending) -> Report:
    medic = table.play.cast[action.actor]
    if medic.dead or turns.hindrance(table.play, medic):
        raise Refusal(
            f"{medic.name} cannot treat anyone just now. Name another medic, or a rating.", "/heal skill:50"
        )
    treatment = msgspec.convert(action.details, care.Treatment)
    table.rules.procedures.treat(table.play, action.actor, action.targets[0], treatment)
    return await table.commit("heal", action.actor, action.title, targets=action.targets)


async def resuscitate(table: Table, offer: Offer, answer: Answer) -> Report:
    """By whichever teammate still standing is best at First Aid."""
    able = [each for each in table.team() if not turns.hindrance(table.play, each)]
    if not able:
        raise Refusal(
            "No teammate is able to try. Give a rescuer's rating.", "/heal kind:resuscitate skill:50"
        )
    medic = table.enlist(max(able, key=lambda each: each.skill("First Aid")))
    treatment = care.Treatment("resuscitate", check_of(medic, "First Aid"))
    return await treat(table, consent.pending(table, medic.id, [offer.who], "Resuscitate", treatment))


async def take_rest(
    table: Table, who: str, kind: Rest, sedatives: bool, hours: int | None, hidden: bool
) -> Report:
    table.conceal(hidden)
    play, resting = table.play, controlled(table, who)
    for agent in resting:
        if agent.dead:
            raise Refusal(f"{agent.name} is dead.")
        if kind == "sleep":
            agent = rest.sleep(play, agent, sedatives=sedatives)
        elif kind == "day":
            agent = rest.rest_a_day(play, agent)
        elif kind == "overwork":
            agent = rest.overwork(play, agent, hours)
        else:
            agent = (
                rest.act_on_motivation(agent) if kind == "motivation" else rest.stimulate(play, agent, kind)
            )
        play.keep(agent)
    title = {"day": "A day's rest", "motivation": "Acting on a motivation"}.get(
        kind, kind.replace("-", " ").capitalize()
    )
    return await table.commit("rest", _subject(resting), title)


async def recover(table: Table, offer: Offer, answer: Answer) -> Report:
    """In a combat the test takes the whole turn."""
    table.enter_combat()
    require_action_left(table, table.play.cast[offer.who])
    agent = table.play.keep(wounds.shake_off_stun(table.play, table.play.cast[offer.who]))
    if "stunned" in agent.conditions:
        table.play.offer("recover", agent)
    turns.spend(table.play, agent.id, MAX_NUMBER, None)
    return await table.commit("follow-up", agent.id, "Shake off the stun")


async def test_injury(table: Table, offer: Offer, answer: Answer) -> Report:
    table.play.keep(wounds.test_for_injury(table.play, table.play.cast[offer.who]))
    return await table.commit("follow-up", offer.who, "Permanent injury")


async def pick_injury(table: Table, offer: Offer, answer: Answer) -> Report:
    table.play.keep(wounds.injure(table.play, table.play.cast[offer.who], answer.value, offer.number))
    return await table.commit("follow-up", offer.who, "Permanent injury")


async def answer_suppression(table: Table, offer: Offer, answer: Answer) -> Report:
    table.enter_combat()
    table.play.cause = "Suppressive fire"
    agent = table.play.cast[offer.who]
    table.play.keep(attack.answer_suppression(table.play, agent, take_cover=answer.option == "cover"))
    return await table.commit("follow-up", offer.who, "Suppressed")

"""One line of a card for each thing that happened."""

from bot.rules.events import Event, Noted, Rolled, Tested
from bot.store.entry import Entry
from bot.ui import text
from bot.ui.phrases import FACTS, OUTCOMES, PURPOSES

_FACES = 2400  # characters for all the dice of one card


def name_of(entry: Entry, who: int) -> str:
    role = entry.cast.get(who)
    return text.name(role.name) if role else ""


def whose(entry: Entry, who: int) -> str:
    """A line's prefix. The card's own subject needs none."""
    name = "" if who == entry.actor and entry.kind != "chase" else name_of(entry, who)
    return f"{name}: " if name else ""


def event_line(entry: Entry, event: Event) -> str:
    if isinstance(event, Tested):
        what = ", ".join(filter(None, (PURPOSES[event.why], text.name(event.name))))
        roll = roll_against(event)
        what = what or ("Attack" if event.why == "attack" else "")
        outcome = f"**{OUTCOMES[event.outcome]}**{roll and f' · {roll}'}"
        return f"{whose(entry, event.who)}{what and f'{what} '}{outcome}"
    if isinstance(event, Rolled):
        purpose = PURPOSES[event.why]
        dice = f"{text.code(event.text)} {faces(event, _FACES // len(entry.events))}".rstrip()
        return f"{whose(entry, event.who)}{purpose and f'{purpose} '}{dice} = **{event.total}**"
    return _noted(entry, event)


def roll_against(test: Tested) -> str:
    if test.roll is None:
        return text.name(test.reason)
    line = f"{test.roll:02} vs {test.rating}"
    if not test.modifiers and test.base == test.rating:
        return line
    parts = [str(test.base), *[f"{text.name(name)} {amount:+}" for name, amount in test.modifiers]]
    if test.rating != (test.base or 0) + sum([amount for _, amount in test.modifiers]):
        parts.append("held to 1-99")
    return f"{line} ({', '.join(parts)})"


def faces(rolled: Rolled, room: int = _FACES) -> str:
    """Dice that do not count are struck through. Too many to read are left off."""
    if len(rolled.faces) == 1 and len(rolled.faces[0]) == 1:
        return "" if rolled.faces[0][0] == rolled.total else f"({rolled.faces[0][0]})"
    count = sum(map(len, rolled.faces))
    if count * 2 <= room:
        pools = [
            ", ".join([str(face) if face > 0 else f"~~{-face}~~" for face in pool]) for pool in rolled.faces
        ]
        if len(shown := f"({') ('.join(pools)})") <= room:
            return shown
    return f"({count} dice)"


def _noted(entry: Entry, event: Noted) -> str:
    said = text.name(event.text)
    other = name_of(entry, event.other) if event.other != entry.actor else ""
    return FACTS[event.fact].format(
        who=name_of(entry, event.who) or "Someone",
        whose=whose(entry, event.who),
        against=other and f" on {other}",
        n=event.number,
        limit=event.limit,
        text=said,
        aside=said and f" ({said})",
    )

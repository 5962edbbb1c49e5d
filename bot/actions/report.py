"""What actions hand to the cards. Everything here is already cut for its audience."""

from typing import Any, NamedTuple

from msgspec import Struct

from bot.rules.events import Ask
from bot.store.entry import Entry


class Choice(NamedTuple):
    value: str
    label: str
    about: str = ""


class Control(Struct, frozen=True):
    """An offer that is still open. `detail` is what its card shows, for the few that need more."""

    place: int
    ask: Ask
    who: int
    text: str
    number: int
    choices: tuple[Choice, ...] = ()
    detail: Any = None


class Seen(Struct, frozen=True):
    """An entry as one audience sees it. With `campaign` 0, nothing was stored."""

    campaign: int
    entry: Entry
    controls: tuple[Control, ...] = ()
    revealable: bool = False
    elsewhere: frozenset[int] = frozenset()  # controls that the public copy of this card carries


class Standing(Struct, frozen=True):
    """One line of a combat tracker. An NPC has no `initiative`, `hp` or count of `actions`."""

    name: str
    current: bool
    acted: bool
    down: bool
    conditions: tuple[str, ...]
    initiative: int | None = None
    hp: int | None = None
    actions: int | None = None


class Tracker(Struct, frozen=True):
    """With no `round`, the combat is over."""

    campaign: int
    channel: int
    round: int = 0
    turn: int = 0
    standings: tuple[Standing, ...] = ()


class Report(Struct, kw_only=True):
    """Who is told what about one committed action."""

    public: Seen | None = None
    private: Seen | None = None  # for the caller alone
    letters: tuple[tuple[int, Seen], ...] = ()  # by DM
    origin: Seen | None = None  # the card whose control was used, as it now stands
    replaces: bool = False  # the result takes that card's place
    tracker: Tracker | None = None
    undone: Seen | None = None


class Answer(NamedTuple):
    """A use of a control: which of an offer's buttons, a select's values, or a form's fields."""

    option: str = ""
    values: tuple[str, ...] = ()
    fields: dict[str, str] = {}

    @property
    def value(self) -> str:
        return self.values[0] if self.values else ""


class Page(Struct, frozen=True):
    """Journal entries, newest first. `more` is where the next page starts, or 0."""

    campaign: int
    entries: tuple[Seen, ...]
    more: int
    sheet: int = 0
    name: str = ""
    topic: str = ""
    first: bool = True

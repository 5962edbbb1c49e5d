"""A page of a sheet's history, or of the Handlers' log."""

from bot.actions.report import Choice, Page, Seen
from bot.rules.events import Noted
from bot.ui import text
from bot.ui.card import Card, button, control_id, select
from bot.ui.change_lines import change_lines
from bot.ui.entry_card import heading
from bot.ui.event_lines import event_line, name_of

_ROOM = 470  # for each entry, so that a full page fits
_TOPICS = {"": "All", "san": "SAN", "bonds": "Bonds", "disorders": "Disorders"}


def history_card(page: Page) -> Card:
    topic = "one Bond" if "." in page.topic else _TOPICS[page.topic] if page.topic else ""
    card = _card(
        page, f"History{topic and f': {topic}'}", control_id("history", page.campaign, page.sheet, page.topic)
    )
    card.author = page.name
    filters = [
        button(
            label, control_id("history", page.campaign, page.sheet, key, 0, "f"), disabled=key == page.topic
        )
        for key, label in _TOPICS.items()
    ]
    chart = button("Chart", control_id("chart", page.campaign, page.sheet, page.topic, "new"))
    card.rows.append([*filters, chart])
    return card


def log_card(page: Page) -> Card:
    return _card(page, "Handlers' log", control_id("log", page.campaign))


def _card(page: Page, title: str, prefix: str) -> Card:
    blocks = [_block(seen, page.sheet) for seen in page.entries]
    card = Card(title, "\n\n".join(blocks) or "Nothing yet.")
    if page.entries:
        choices = [_choice(seen) for seen in page.entries]
        hint = "Open an entry" if page.sheet else "Open an entry, to read or reveal it"
        card.rows.append([select(hint, control_id("open", page.campaign), choices)])
    if page.more or not page.first:
        card.rows.append(
            [
                button("Newest", control_id(prefix, 0, "p"), disabled=page.first),
                button("Older", control_id(prefix, page.more, "n"), disabled=not page.more),
            ]
        )
    return card


def _choice(seen: Seen) -> Choice:
    entry = seen.entry
    role = entry.cast.get(entry.actor)
    return Choice(
        str(entry.number), f"#{entry.number} {heading(entry).replace(chr(92), '')}", role.name if role else ""
    )


def _block(seen: Seen, sheet: int) -> str:
    entry = seen.entry
    actor = name_of(entry, entry.actor) if entry.actor != sheet else ""
    label = entry.label and f" · *{text.escape(text.clip(entry.label, 60))}*"
    marks = " · undone" * entry.undone + " · revealed" * entry.revealed + " · imported" * entry.imported
    by = entry.by and f" by {text.name(text.clip(entry.by, 32))}"
    what = text.clip(f"{actor and f'{actor}: '}{heading(entry)}", 110)
    head = f"**#{entry.number} {what}**{label}\n<t:{entry.at}:d> <t:{entry.at}:t>{by}{marks}"
    if sheet:
        lines = change_lines(entry, tuple(c for c in entry.changes if c.who == sheet), compact=True)
    else:
        lines = []
    if not lines:
        told = [
            e for e in entry.events[:12] if not (isinstance(e, Noted) and e.fact in ("marked", "at-stake"))
        ]
        lines = [event_line(entry, event) for event in told] or ["Waiting for an answer."] * bool(
            seen.controls
        )
    first, *rest = text.pages(lines, max(40, _ROOM - text.size(head)))
    return f"{head}\n{first}{' …' * bool(rest)}".strip()

"""Every button, select and form arrives here, and is sent on by the verb in its id."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any

import discord

from bot.actions import agents, campaigns, combat, handling, history, npcs, offers, privacy, trends
from bot.actions.report import Answer, Control, Report
from bot.cogs.base import Cog
from bot.cogs.importing import import_sheets
from bot.errors import Refusal
from bot.ui import offer_controls, text
from bot.ui.card import GREEN, Card, posted_card
from bot.ui.draft_forms import draft_form
from bot.ui.entry_card import entry_card
from bot.ui.exchange import Exchange
from bot.ui.help import help_card
from bot.ui.journal_card import history_card, log_card
from bot.ui.list_cards import agents_card, npcs_card, team_card
from bot.ui.odds_cards import trend_card
from bot.ui.sheet_card import sheet_card

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_LISTS = {
    "agents": (agents.listing, agents_card),
    "npcs": (npcs.listing, npcs_card),
    "team": (handling.team, team_card),
}


class Controls(Cog):
    """A method named `on_<verb>` takes the exchange, what was chosen or typed, and the id's arguments."""

    def claims(self, interaction: discord.Interaction) -> bool:
        return interaction.type in _CONTROLS and self.game.first_time(interaction.id)

    async def dispatch(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        verb, *arguments = data["custom_id"].split(":")
        given = Answer("", tuple(data.get("values", ())), dict(_fields(data.get("components", ()))))
        async with Exchange(interaction) as exchange:
            exchange.keep_time()
            use: Callable[..., Awaitable[None]] | None = getattr(self, f"on_{verb}", None)
            if use is None:
                raise Refusal("That control is no longer in use. Run the command again.")
            await use(exchange, given, *arguments)

    async def on_do(
        self, exchange: Exchange, given: Answer, campaign: str, entry: str, place: str, option: str
    ) -> None:
        given, public = given._replace(option=option), exchange.on_public_card
        if campaign == "0":
            table, (offer, nonce) = self.game.sheetless(exchange), offer_controls.unstored(entry)
            await self.delivery.deliver(
                exchange, await offers.answer_unstored(table, offer, nonce, given, not public)
            )
            return
        result = await self.game.run_in(
            int(campaign), exchange, offers.answer, int(entry), int(place), given, public
        )
        if not isinstance(result, Report):
            await exchange.update(sheet_card(result))
            return
        await self.delivery.deliver(exchange, result)
        if result.origin and public:
            # Two players' edits of one card can reach Discord out of order, so the later answer looks again.
            latest = await history.open_entry(
                await self.game.look(exchange, int(campaign)), int(entry), publicly=True
            )
            if latest != result.origin:
                await exchange.update(entry_card(latest))

    async def on_form(
        self, exchange: Exchange, given: Answer, campaign: str, entry: str, place: str, option: str
    ) -> None:
        control = Control(0, "chase", 0, "", 0)
        if campaign != "0":
            control = await offers.look(await self.game.look(exchange, int(campaign)), int(entry), int(place))
        form = draft_form if control.ask == "draft" else offer_controls.form_for
        if not await exchange.open(form(control, f"{campaign}:{entry}:{place}", option)):
            raise Refusal("That took too long to open. Press it again.")

    async def on_reveal(self, exchange: Exchange, given: Answer, campaign: str, entry: str) -> None:
        if campaign != "0":
            await self.delivery.deliver(
                exchange, await self.game.run_in(int(campaign), exchange, history.reveal, int(entry))
            )
            return
        # Nothing was stored, so the private card is the only record of the roll.
        card = self._take_card(exchange, "Revealed")
        await exchange.update(card)
        await exchange.send(card, private=False)

    async def on_post(self, exchange: Exchange, given: Answer, campaign: str, entry: str) -> None:
        table = await self.game.look(exchange, int(campaign))
        seen = await history.open_entry(table, int(entry), publicly=True) if int(entry) else None
        card = self._take_card(exchange)
        await exchange.update(posted_card())
        await (self.delivery.post(exchange, seen) if seen else exchange.send(card, private=False))

    async def on_entry(
        self, exchange: Exchange, given: Answer, campaign: str, entry: str, page: str, _: str
    ) -> None:
        table = await self.game.look(exchange, int(campaign))
        await exchange.update(
            entry_card(
                await history.open_entry(table, int(entry), publicly=exchange.on_public_card), int(page)
            )
        )

    async def on_open(self, exchange: Exchange, given: Answer, campaign: str) -> None:
        table = await self.game.look(exchange, int(campaign))
        await exchange.send(entry_card(await history.open_entry(table, int(given.value))))

    async def on_turn(self, exchange: Exchange, given: Answer, campaign: str, round_: str, turn: str) -> None:
        report = await self.game.run_in(int(campaign), exchange, combat.advance, (int(round_), int(turn)))
        await self.delivery.deliver(exchange, report)

    async def on_sheet(
        self, exchange: Exchange, given: Answer, campaign: str, sheet: str, section: str, page: str, how: str
    ) -> None:
        table = await self.game.look(exchange, int(campaign))
        card = sheet_card(agents.view(table, table.sheet(int(sheet))), section, int(page))
        await (exchange.send(card) if how == "new" else exchange.update(card))

    async def on_history(
        self, exchange: Exchange, given: Answer, campaign: str, sheet: str, topic: str, past: str, _: str
    ) -> None:
        table = await self.game.look(exchange, int(campaign))
        await exchange.update(
            history_card(await history.history(table, int(sheet), topic, int(past) or None))
        )

    async def on_chart(
        self, exchange: Exchange, given: Answer, campaign: str, sheet: str, topic: str, how: str
    ) -> None:
        table = await self.game.look(exchange, int(campaign))
        card = await trend_card(await trends.trend(table, int(sheet), topic)).drawn(self.game.workers)
        await (exchange.send(card) if how == "new" else exchange.update(card))

    async def on_log(self, exchange: Exchange, given: Answer, campaign: str, past: str, _: str) -> None:
        await exchange.update(
            log_card(await history.log(await self.game.look(exchange, int(campaign)), int(past) or None))
        )

    async def on_list(
        self, exchange: Exchange, given: Answer, campaign: str, which: str, page: str, _: str
    ) -> None:
        read, render = _LISTS[which]
        await exchange.update(
            render(int(campaign), read(await self.game.look(exchange, int(campaign))), int(page))
        )

    async def on_paste(self, exchange: Exchange, given: Answer, npc: str, count: str, overwrite: str) -> None:
        fields = given.fields
        pasted = fields["text"] + fields.get("more", "")
        await import_sheets(
            self.game,
            exchange,
            pasted or " ",
            fields.get("name", ""),
            npc=npc == "1",
            count=int(count),
            overwrite=overwrite == "1",
        )

    async def on_delete(self, exchange: Exchange, given: Answer, campaign: str, sheet: str) -> None:
        report = await self.game.run_in(int(campaign), exchange, agents.delete, int(sheet))
        report.replaces = True
        await self.delivery.deliver(exchange, report)

    async def on_drop(self, exchange: Exchange, given: Answer, campaign: str) -> None:
        name = await self.game.run_in(int(campaign), exchange, campaigns.delete)
        await exchange.update(Card("Campaign deleted", f"{text.name(name)} is gone.", GREEN))

    async def on_erase(self, exchange: Exchange, given: Answer) -> None:
        count = await self.game.run(exchange, privacy.erase)
        await exchange.update(Card("Your data is erased", f"Agents removed: {count}.", GREEN))

    async def on_help(self, exchange: Exchange, given: Answer) -> None:
        await exchange.update(help_card(given.value))

    async def on_cancel(self, exchange: Exchange, given: Answer) -> None:
        await exchange.update(Card("Cancelled", "Nothing changed."))

    def _take_card(self, exchange: Exchange, footer: str = "") -> Card:
        """A copy of the private card that was clicked, for the first click only."""
        message = exchange.raw.message
        if message is None or not self.game.first_time(-message.id):
            raise Refusal("That is already in the channel.")
        old = message.embeds[0]
        return Card(
            old.title or "", old.description or "", int(old.colour or 0), old.author.name or "", footer
        )


def _fields(components: Any) -> Iterator[tuple[str, str]]:
    for wrapper in components:
        for each in wrapper.get("components") or [wrapper.get("component", {})]:
            if "custom_id" in each:
                yield each["custom_id"], each.get("value") or next(iter(each.get("values") or ()), "")

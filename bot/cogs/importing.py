"""Getting a file or a paste from Discord into an import, for `/agent`, `/npc` and the paste box."""

import discord

from bot.actions import archive, npcs, transfer
from bot.actions.game import Game
from bot.errors import Refusal
from bot.rules.names import clean_name
from bot.sheets.detect import MAX_UPLOAD
from bot.ui.card import Form, control_id, text_field
from bot.ui.exchange import UNDELIVERED, Exchange
from bot.ui.list_cards import import_card


async def download(file: discord.Attachment) -> bytes:
    if file.size > MAX_UPLOAD:
        raise Refusal(f"An upload is limited to {MAX_UPLOAD >> 20} MiB.")
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal("Discord would not hand that file over. Attach it again.") from None


async def import_sheets(
    game: Game,
    exchange: Exchange,
    source: discord.Attachment | str | None,
    name: str,
    *,
    npc: bool,
    count: int = 1,
    overwrite: bool = False,
) -> None:
    exchange.keep_time()
    table = await game.look(exchange)
    table.require_handler() if npc else table.require_server()
    if not source:
        await exchange.open(_paste_box(name, npc, count, overwrite))
        return
    if npc:
        name, count = npcs.counted(name, count)
    name = name.strip() and clean_name(name)
    game.ration(exchange)
    data = source.encode(errors="replace") if isinstance(source, str) else await download(source)
    readings = await game.workers.run(archive.read_sheets, data, npc, name)
    if npc:
        result = await game.run(exchange, transfer.save_npcs, readings, count)
    else:
        result = await game.run(exchange, transfer.save_agent, readings, overwrite)
    await exchange.send(import_card(result))


def one_source(file: discord.Attachment | None, text: str) -> discord.Attachment | str:
    if file and text:
        raise Refusal("Give a file or text, not both.")
    return file or text


def _paste_box(name: str, npc: bool, count: int, overwrite: bool) -> Form:
    about = "In place of the block's own" + "; add x4 for four copies" * npc
    return Form(
        control_id("paste", int(npc), count, int(overwrite)),
        "Import an NPC" if npc else "Import an Agent",
        [
            text_field(
                "Stat block", "text", about="For a Foundry, PDF or JSON file, use the file option", long=True
            ),
            text_field("The rest, if it did not fit", "more", long=True, required=False),
            text_field("Name", "name", name, about, required=False),
        ],
    )

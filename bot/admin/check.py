"""`dgbot check`: whether the bot could start. It changes nothing, and does not contact Discord."""

import re

from sqlalchemy import URL

from bot.admin.contents import survey
from bot.admin.problem import Problem, named, reaching
from bot.admin.soundness import require_intact
from bot.settings import Settings
from bot.store.database import sqlite_file
from bot.store.schema import REVISION

NEW_TOKEN = (
    "Get one from Bot > Reset Token at https://discord.com/developers/applications, and put it in .env."
)


def require_token(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value().strip()
    if not token:
        raise Problem(f"DISCORD_TOKEN is not set. {NEW_TOKEN} `dgbot demo` needs none.")
    if not re.fullmatch("[!-~]+", token):
        raise Problem(f"DISCORD_TOKEN has spaces or characters that no token has. {NEW_TOKEN}")


async def check(settings: Settings, url: URL) -> str:
    with reaching(url):
        contents = await survey(url)
        if contents.revision and (path := sqlite_file(url)):
            require_intact(path)
    print(f"Database: {named(url)}, with {contents}.")
    if contents.revision == REVISION:
        print(f"Migrations: up to date ({REVISION}).")
    else:
        print(f"Migrations: the next start brings it from {contents.revision or 'empty'} to {REVISION}.")
    require_token(settings)
    return "Settings: valid. Only starting the bot shows whether Discord accepts the token."

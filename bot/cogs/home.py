import discord
from discord import app_commands

from bot.actions import suggestions
from bot.actions.home import HomeRequest, go_home
from bot.cogs.base import Cog, Modifier, Option, Percent, Words, options


class Home(Cog):
    @app_commands.command(description="A personal pursuit between operations")
    @options(
        pursuit=Option("Leave it out for a recap and a menu", suggestions.pursuits),
        bond=Option("The Bond that pays, or gains", suggestions.bonds),
        subject=Option(
            "The skills, new Bond, training or disorder concerned", suggestions.subjects, many=True, free=True
        ),
        disbelieved="The therapist does not believe you: -20",
        therapist="The therapist's Psychotherapy, rolled in place of Luck (handbook)",
    )
    async def home(
        self,
        interaction: discord.Interaction,
        pursuit: Words = "",
        bond: Words = "",
        subject: Words = "",
        agent: Words = "",
        modifier: Modifier = 0,
        disbelieved: bool = False,
        therapist: Percent | None = None,
        hidden: bool = False,
    ) -> None:
        request = HomeRequest(pursuit, bond, subject, modifier, disbelieved, therapist, hidden, agent)
        await self.act(interaction, go_home, request)

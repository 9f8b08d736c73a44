"""Who may sit in a lobby: invitations and `/kick`."""

import discord
from discord import app_commands

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.cog import Cog, answered, on_click
from trackside.bot.commands.requests import Request
from trackside.bot.gateway.retries import REQUEST_ERRORS
from trackside.bot.gateway.visibility import no_answer
from trackside.bot.views.message import Message, mentions
from trackside.engine.refusal import Refusal
from trackside.tables.changes import admission
from trackside.tables.model.facts import Invited
from trackside.tables.model.notices import Post


class AdmissionCog(Cog):
    @on_click("invite", Manner.PRIVATE)
    async def invite(self, request: Request) -> Message:
        table = await self.tables.venues.find(request)
        admission.check_may_invite(table, request)
        users = [int(each) for each in (request.click.picked or "").split() if each.isdecimal()]
        if not users:
            raise Refusal("not-a-person", "A bot cannot take a seat.", "`/computer` adds one.")
        await self._check_they_see(request, users)
        change = await self.tables.invite(table.row.id, request, users)
        pinged = {
            line.to.user_id or 0: bool(post.pings)
            for post in change.letters
            if isinstance(post, Post)
            for line in post.lines
            if isinstance(line, Invited)
        }
        text = f"I have asked {mentions(pinged)}. They have a seat once they accept."
        if unpinged := [user for user, ping in pinged.items() if not ping]:
            text += f"\n-# No ping went to {mentions(unpinged)}, who has been asked often today."
        return Message(text)

    async def _check_they_see(self, request: Request, users: list[int]) -> None:
        can_see, venue = self.services.can_see, request.venue
        try:
            blind = [user for user in users if can_see and not await can_see(*venue, user)]
        except REQUEST_ERRORS as error:
            raise no_answer(error) from None
        if blind:
            why = f"{mentions(blind)} cannot see this channel, so nobody was invited."
            raise Refusal("cannot-see", why, "Let them in first, or play in another channel.")

    @on_click("uninvite", Manner.PRIVATE)
    async def decline(self, request: Request) -> Message:
        await self.tables.decline_invitation(await self.table_id(request), request)
        return Message("You have declined, and will not be asked to this table again.")

    @app_commands.command(
        description="Remove somebody from the lobby, for good (host or channel manager)"
    )
    @app_commands.describe(user="Who is to go")
    @answered
    async def kick(self, request: Request, user: discord.User) -> Message:
        if user.bot:
            remedy = "**Remove computer**, in the lobby, frees a computer's seat."
            raise Refusal("not-a-person", "A bot has no seat.", remedy)
        await self.tables.kick(await self.table_id(request), request, user.id)
        return Message(f"{user.mention} is out of this table, and cannot join it again.")

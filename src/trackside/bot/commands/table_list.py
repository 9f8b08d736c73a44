"""Finding a table: `/tables`, and joining one from that list."""

from dataclasses import replace

from discord import app_commands

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.cog import Cog, Services, answered, on_click
from trackside.bot.commands.requests import Request
from trackside.bot.gateway.channel_access import MAX_REQUESTS, ChannelAccess, ThreadCache
from trackside.bot.views.controls import number_in
from trackside.bot.views.message import CONSENT, Message
from trackside.bot.views.table_list import Page
from trackside.engine.refusal import Refusal
from trackside.wording.links import link_to


class TableListCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._threads = ThreadCache()

    @app_commands.command(name="tables", description="List this server's lobbies and games")
    @answered
    @on_click("tables", Manner.IN_PLACE)
    async def list_tables(self, request: Request) -> Message:
        """A page starts at a place among all the tables, so that only its own are looked into."""
        member = request.check_member()
        first = number_in(request.click.text) if request.click.action else 0
        listed = await self.tables.servers.open_tables(request.guild_id)
        threads = self._threads.of(request.guild_id, [each.channel_id for each in listed])
        access, page = (
            ChannelAccess(member, request.channel_id, threads),
            Page(request.user_id, first),
        )
        for place, each in enumerate(listed[first:], first):
            if access.requests >= MAX_REQUESTS:
                return page.message(place)
            visible = await access.may_see(each.channel_id)
            if visible and not page.add(await self.tables.load(each.id), each.moved_at):
                return page.message(place)
        return page.message(None)

    @on_click("sit", Manner.PRIVATE)
    async def join_from_list(self, request: Request) -> Message:
        access = ChannelAccess(request.check_member(), request.channel_id)
        row = (await self.tables.load(request.table_id or 0)).row
        if row.guild_id != request.guild_id or not await access.may_post(row.channel_id):
            why = "You cannot post in that table's channel, so you could not play there."
            raise Refusal("not-allowed-there", why, "Ask an admin to let you, or choose another.")
        there = replace(request, channel_id=row.channel_id, manages_channel=False)
        await self.tables.join(row.id, there)
        return Message(f"You have a seat in {link_to(row.venue)}\n{CONSENT}")

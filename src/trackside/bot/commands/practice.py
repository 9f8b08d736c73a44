"""Practice games: one person against computers, in their DM with the bot."""

from collections.abc import Mapping
from contextlib import suppress

import discord
from discord import ButtonStyle

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.cog import Cog, Services, on_click
from trackside.bot.commands.lobby_check import confirm_posted
from trackside.bot.commands.requests import Request
from trackside.bot.gateway.retries import REQUEST_ERRORS, cause_of
from trackside.bot.views.controls import Button, Click, number_in
from trackside.bot.views.lobby import map_menu
from trackside.bot.views.message import Message
from trackside.engine.options import OptionValues
from trackside.engine.refusal import Refusal
from trackside.tables.model.rows import Status, TableRow
from trackside.tables.model.table import Caller
from trackside.wording.links import link_to

SET_UP = "Your practice game is set up: press **Start**."


def practice_button(map_id: str, label: str, options: OptionValues | None = None) -> Button:
    """A button that starts a game against the weakest computers, in the presser's DM."""
    text = " ".join([map_id, *(f"{name}={value}" for name, value in (options or {}).items())])
    return Button(label, Click("practice", text=text), ButtonStyle.success)


class PracticeCog(Cog):
    @on_click("practice", Manner.PRIVATE)
    async def start_at_once(self, request: Request) -> Message:
        map_id, *settings = request.click.text.split(" ")
        game_map = self.tables.catalog.find(map_id)
        options = dict(setting.partition("=")[::2] for setting in settings)
        dm = request.channel_id
        if request.guild_id:
            dm = await self.services.open_dm(request.user_id)
        caller = Caller(0, dm, request.user_id, request.name, username=request.username)
        opened = await self.tables.open_practice(caller, game_map, options)
        # The lobby's post shows whether DMs arrive, while the table can still be discarded.
        late = await confirm_posted(self.tables, self.services.outbox, caller, opened)
        await self.tables.start(opened.row.id, caller)
        where = f" in your DMs with me: {link_to(caller.venue)}" if request.guild_id else "."
        return Message(f"Your practice game has begun{where}{late}")

    @on_click("opponents", Manner.QUIET)
    async def choose_number(self, request: Request) -> Message:
        count = number_in(request.click.picked or "")
        await self.tables.seat_computers(await self.table_id(request), request, count=count)
        return Message(SET_UP)

    @on_click("level", Manner.QUIET)
    async def choose_level(self, request: Request) -> Message:
        level = request.click.picked
        await self.tables.seat_computers(await self.table_id(request), request, level=level)
        return Message(SET_UP)

    @on_click("choose", Manner.PRIVATE)
    async def offer_maps(self, _: Request) -> Message:
        return map_menu([each for each in self.tables.catalog.maps if each.game.levels])

    @on_click("setup", Manner.IN_PLACE)
    async def choose_map(self, request: Request) -> Message:
        like = None
        with suppress(Refusal):  # the menu may have outlasted its lobby
            row = (await self.tables.venues.find(request)).row
            like = row if row.status is Status.LOBBY else None
        return await open_lobby(self.services, request, request.click.picked or "", {}, like)


async def open_lobby(
    services: Services,
    caller: Caller,
    map_name: str,
    options: Mapping[str, object],
    like: TableRow | None = None,
    name: str = "",
    seats: int | None = None,
) -> Message:
    """Answers `/new` in a DM."""
    tables = services.tables
    game_map = tables.catalog.find(map_name)
    opened = await tables.open_practice(caller, game_map, options, like, name, seats)
    return Message(SET_UP + await confirm_posted(tables, services.outbox, caller, opened))


async def open_dm(client: discord.Client, user_id: int) -> int:
    """The id of a user's DM channel. Discord opens one even if they take no DMs."""
    try:
        return (await client.create_dm(discord.Object(user_id))).id
    except REQUEST_ERRORS as error:
        why = f"Discord would not open a DM with you ({cause_of(error)}), so no game was opened."
        remedy = "Try again in a moment, or use `/new` here and add a computer."
        raise Refusal("no-dm", why, remedy) from None

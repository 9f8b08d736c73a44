"""Leaving a seat and taking one in a running game: `/resign`, `/replace` and `/resume`."""

import re

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import matching, value_of
from trackside.bot.commands.cog import Cog, also_in_dms, answered, on_click, receipt
from trackside.bot.commands.relocate import games_to_bring
from trackside.bot.commands.requests import Interaction, Request, request_of
from trackside.bot.commands.votes import answer_question, question_to_end
from trackside.bot.views.controls import Button, Click
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.tables.changes import handover
from trackside.tables.model.pace import PACES
from trackside.tables.model.seat_names import handle_of
from trackside.tables.model.table import Caller, Table

_RESIGN = "Leave the game, and hand your seat to a computer? It counts as coming last."
_INSTEAD = "`/replace` passes it to a person instead."
_STAYS_IN = "You stay in the tournament, unless you use `/tournament leave`."


class SeatsCog(Cog):
    @app_commands.command(
        description="End a pause, take your seat back, or bring a stranded game here"
    )
    @answered
    @on_click("resume", Manner.PRIVATE)
    async def resume(self, request: Request) -> Message:
        if request.table_id is None and (games := await games_to_bring(self.tables, request)):
            return games
        return await receipt(await self.tables.resume_game(await self.table_id(request), request))

    @app_commands.command(
        name="resign", description="Hand your seat to a computer, or end a practice game"
    )
    @also_in_dms
    @answered
    async def ask_to_resign(self, request: Request) -> Message:
        table = await self.tables.venues.find(request)
        if table.row.venue.is_dm:  # nobody would be left to play on for
            table.check_open()
            return question_to_end(table, request)
        handover.seat_to_resign(table, request)
        resign = Button("Resign", Click("resign", table.row.id), ButtonStyle.danger)
        vacation = " `/vacation` stops your clock." * PACES[table.row.pace].allows_rest
        hint = _STAYS_IN if table.row.terms.tournament_id else _INSTEAD + vacation
        return Message(
            f"{_RESIGN}\n-# {hint}", rows=[[resign, Button("Keep playing", Click("keep"))]]
        )

    @on_click("resign", Manner.IN_PLACE)
    async def resign(self, request: Request) -> Message:
        return await receipt(await self.tables.resign(await self.table_id(request), request))

    @app_commands.command(description="Offer your seat, or an abandoned one, to another person")
    @app_commands.describe(
        user="Who may take it (default: anybody)", seat="Whose seat it is (default: yours)"
    )
    @answered
    async def replace(
        self, request: Request, user: discord.User | None = None, seat: str | None = None
    ) -> Message:
        if user and user.bot:
            remedy = "Name a person, or `/resign` to hand your seat to a computer."
            raise Refusal("not-a-person", "A bot cannot take a seat.", remedy)
        table = await self.tables.venues.find(request)
        if user and await self.services.shut_out(request, user.id):
            why = f"{user.mention} cannot see this channel."
            raise Refusal("cannot-see", why, "Let them in first, or name somebody else.")
        named, to = _seat_name(table, (seat or "").strip()), user.id if user else None
        return await receipt(await self.tables.offer_seat(table.row.id, request, named, to))

    @replace.autocomplete("seat")
    async def _seats(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return matching(await self.seat_names(request_of(interaction)), typed)

    async def seat_names(self, caller: Caller) -> list[tuple[str, str]]:
        try:
            table = await self.tables.venues.find(caller)
        except Refusal:
            return []
        return [(handle_of(table, n), player.name) for n, player in enumerate(table.cast)]

    @on_click("accept", Manner.PRIVATE)
    async def accept(self, request: Request) -> Message:
        return await answer_question(self, request, self.tables.take_seat)

    @on_click("withdraw", Manner.PRIVATE)
    async def withdraw(self, request: Request) -> Message:
        return await answer_question(self, request, self.tables.withdraw_offer)

    @on_click("standin", Manner.PRIVATE)
    async def give_to_computer(self, request: Request) -> Message:
        return await answer_question(self, request, self.tables.give_to_computer)


def _seat_name(table: Table, typed: str) -> str:
    """The typed text without a suggestion's remarks, or for a mention, the name of that seat."""
    if typed in table.names:  # a name may hold the dot that sets the remarks apart
        return typed
    mention = re.fullmatch(r"<@!?([0-9]{1,20})>", typed)
    if mention and (seat := table.find_seat(int(mention[1]))) is not None:
        return handle_of(table, seat)
    return value_of(typed) or typed

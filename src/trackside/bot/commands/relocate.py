"""Carrying on, or giving up, a game whose channel has been deleted."""

import asyncio

from discord import ButtonStyle

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.cog import Cog, on_click
from trackside.bot.commands.requests import Request
from trackside.bot.views.controls import Button, Click, unknown_click
from trackside.bot.views.message import Message
from trackside.bot.views.relocate import games_without_channel
from trackside.engine.refusal import Refusal
from trackside.tables.changes import relocate
from trackside.tables.model.table import Caller, Table
from trackside.tables.service import Tables

_QUESTIONS = {
    "end": ("End that game for everybody? Nobody wins, and it cannot be taken up again.", "End it"),
    "resign": ("Hand your seat in that game to a computer? It counts as coming last.", "Resign"),
}


class RelocateCog(Cog):
    @on_click("stranded", Manner.IN_PLACE)
    async def show_all(self, request: Request) -> Message:
        if games := await _games_of(self.tables, request):
            return await asyncio.to_thread(games_without_channel, games, request)
        return Message("All your games have a channel.")

    @on_click("carry", Manner.IN_PLACE)
    async def carry_on(self, request: Request) -> Message:
        table = await self.tables.load(request.table_id or 0)
        relocate.check_may_move(table, request)
        for seat, player in zip(table.row.seats, table.cast, strict=True):
            if seat.user_id and await self.services.shut_out(request, seat.user_id):
                why = f"{player} cannot see this channel, and so could not play."
                raise Refusal("shut-out", why, "Let them in, or use `/resume` in another channel.")
        await self.tables.move_here(table.row.id, request)
        return Message("The game goes on here.")

    @on_click("quit", Manner.IN_PLACE)
    async def ask_to_give_up(self, request: Request) -> Message:
        click = request.click
        if click.text not in _QUESTIONS:
            raise unknown_click()
        question, yes = _QUESTIONS[click.text]
        sure = Button(yes, Click("abandon", click.table, text=click.text), ButtonStyle.danger)
        return Message(question, rows=[[sure, Button("Keep it", Click("keep"))]])

    @on_click("abandon", Manner.IN_PLACE)
    async def give_up(self, request: Request) -> Message:
        for_everybody = request.click.text == "end"
        await self.tables.give_up(request.table_id or 0, request, for_everybody)
        return Message("The game is ended." if for_everybody else "You have resigned.")


async def games_to_bring(tables: Tables, caller: Caller) -> Message | None:
    """The caller's games of this server that have no channel, if this one has room for a game."""
    if await tables.venues.is_busy(caller.venue):
        return None
    here = [
        each for each in await _games_of(tables, caller) if each.row.guild_id == caller.guild_id
    ]
    return await asyncio.to_thread(games_without_channel, here, caller) if here else None


async def _games_of(tables: Tables, caller: Caller) -> list[Table]:
    theirs = await tables.users.games(caller.user_id)
    games = (each for each in theirs if each.row.stranded and caller.user_id in each.row.users)
    return sorted(games, key=lambda each: (each.row.guild_id != caller.guild_id, each.row.id))

"""Carrying on, or giving up, a game whose channel has been deleted."""

import asyncio
from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import Clicks
from trackside.bot.gateway.visibility import ShutOut
from trackside.bot.views.controls import Button, Click, unknown_click
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.engine.words import listed
from trackside.tables.changes import relocate
from trackside.tables.model.table import Caller, Table
from trackside.tables.service import Tables

_MAX_SHOWN = 5  # a row of buttons each
_QUESTIONS = {
    "end": ("End that game for everybody? Nobody wins, and it cannot be taken up again.", "End it"),
    "resign": ("Hand your seat in that game to a computer? It counts as coming last.", "Resign"),
}


class StrandedActions:
    def __init__(self, tables: Tables, shut_out: ShutOut | None) -> None:
        self._tables = tables
        self._shut_out = shut_out

    def clicks(self, caller: Caller, click: Click) -> Clicks:
        return {
            "stranded": (partial(self.show_all, caller), Manner.IN_PLACE),
            "carry": (partial(self.carry_on, caller), Manner.IN_PLACE),
            "quit": (partial(self.ask_to_give_up, click), Manner.IN_PLACE),
            "abandon": (partial(self.give_up, caller, click.text == "end"), Manner.IN_PLACE),
        }

    async def offer(self, caller: Caller) -> Message | None:
        """Their stranded games of this server, if this channel has room for one."""
        row = await self._tables.store.table_in(caller.channel_id)
        if row and row.status.is_open:
            return None
        here = [each for each in await self._games(caller) if each.row.guild_id == caller.guild_id]
        return await asyncio.to_thread(_screen, here, caller) if here else None

    async def show_all(self, caller: Caller) -> Message:
        if games := await self._games(caller):
            return await asyncio.to_thread(_screen, games, caller)
        return Message("All your games have a channel.")

    async def carry_on(self, caller: Caller) -> Message:
        table = await self._tables.find_anywhere(caller.table_id or 0)
        relocate.check_may_move(table, caller)
        for seat, player in zip(table.row.seats, table.cast, strict=True):
            if seat.user_id and self._shut_out and await self._shut_out(caller, seat.user_id):
                why = f"{player} cannot see this channel, and so could not play."
                raise Refusal("shut-out", why, "Let them in, or use `/resume` in another channel.")
        await self._tables.move_to(caller, table.row.id, partial(relocate.move_here, caller=caller))
        return Message("The game goes on here.")

    async def ask_to_give_up(self, click: Click) -> Message:
        if click.text not in _QUESTIONS:
            raise unknown_click()
        question, yes = _QUESTIONS[click.text]
        sure = Button(yes, Click("abandon", click.table, text=click.text), ButtonStyle.danger)
        return Message(question, rows=[[sure, Button("Keep it", Click("keep"))]])

    async def give_up(self, caller: Caller, for_everybody: bool) -> Message:
        give_up = partial(relocate.give_up, caller=caller, for_everybody=for_everybody)
        table = await self._tables.find_anywhere(caller.table_id or 0)
        await self._tables.change_stored(table.row.id, give_up)
        return Message("The game is ended." if for_everybody else "You have resigned.")

    async def _games(self, caller: Caller) -> list[Table]:
        games = await self._tables.open_games_of(caller.user_id)
        stranded = (each for each in games if each.row.stranded)
        return sorted(stranded, key=lambda each: each.row.guild_id != caller.guild_id)


def _screen(games: Sequence[Table], caller: Caller) -> Message:
    lines, rows = ["## Your games whose channel was deleted"], []
    for number, table in enumerate(games[:_MAX_SHOWN], 1):
        lines.append(f"{number}. {table.title}, with {listed(map(str, table.cast))}")
        deed = "end" if relocate.may_end(table, caller.user_id) else "resign"
        buttons = [Button(f"{deed.title()} game {number}", Click("quit", table.row.id, text=deed))]
        if table.row.guild_id == caller.guild_id:
            carry = Click("carry", table.row.id)
            buttons.insert(0, Button(f"Carry on game {number} here", carry, ButtonStyle.success))
        rows.append(buttons)
    if len(games) > _MAX_SHOWN:
        lines.append(f"…and {len(games) - _MAX_SHOWN} more, once these are dealt with.")
    lines.append(
        "-# A game can go on in any free channel of its own server that all its players can see. "
        "Mind that everybody who can see it will see the game."
    )
    return Message("\n".join(lines), rows=rows)

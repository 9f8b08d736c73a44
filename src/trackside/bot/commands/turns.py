"""Taking a turn: `/play`, drafts and their Confirm, `/hand` and `/board`."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from discord import app_commands
from discord.app_commands import Choice

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import (
    choices,
    suggestions,
    value_of,
)
from trackside.bot.commands.cog import Cog, also_in_dms, answered, on_click, receipt
from trackside.bot.commands.requests import Interaction, Request, request_of
from trackside.bot.views import posts
from trackside.bot.views.controls import Click, number_in
from trackside.bot.views.draft import draft_screen
from trackside.bot.views.history import missed_lines
from trackside.bot.views.message import Message
from trackside.bot.views.plan import after_move, plan_screen
from trackside.bot.views.reminders import table_link
from trackside.bot.views.stale_draft import stale_draft_screen
from trackside.engine import draft
from trackside.engine.game import MAX_MOVE_LENGTH
from trackside.engine.refusal import Refusal
from trackside.support.executor import Lane, in_thread
from trackside.tables.changes.plans import orders_of
from trackside.tables.model.table import Caller, Table

_LINKS_ENDED = "🔑 Your earlier links to this game no longer work. **Open board** is the new one."


class TurnsCog(Cog):
    @app_commands.command(description="Play a move at once, with no preview")
    @app_commands.describe(move="Your move; pick a suggestion or type your own")
    @also_in_dms
    @answered
    async def play(self, request: Request, move: str) -> Message:
        table_id = await self.table_id(request)
        played = await receipt(await self.tables.play(table_id, request, value_of(move)))
        return await self.with_next_game(played, request, table_id)

    @play.autocomplete("move")
    async def _moves(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        suggested = await self.suggest(request_of(interaction), value_of(typed))
        return choices((each.text, each.detail) for each in suggested)

    async def suggest(self, caller: Caller, typed: str) -> tuple[draft.Choice, ...]:
        def offered(table: Table) -> tuple[draft.Choice, ...]:
            view = table.private_view(table.turn_of(caller))
            found = table.match.rules.suggest(view, typed[:MAX_MOVE_LENGTH])
            return tuple(each.reworded(table.match.naming(view)) for each in found)

        return await suggestions(self.tables, caller, offered)

    @on_click("play", Manner.PRIVATE)
    async def open_turn(self, request: Request) -> Message:
        return await self._opening(request, await self.table_anywhere(request))

    @on_click("next", Manner.IN_PLACE)
    async def next_game(self, request: Request) -> Message:
        just_played = number_in(request.click.text)
        for table in await self.tables.users.games_waiting(request.user_id, just_played):
            with suppress(Refusal):  # one that they cannot play must not hide the others
                there = replace(request, table_id=table.row.id)
                return await self._opening(there, await self.table_anywhere(there))
        return Message("No other game that you can play from here waits for you. See `/games`.")

    async def _opening(self, request: Request, table: Table) -> Message:
        """The first step of the caller's turn; or out of turn, their plan."""
        where = _where(table, request)
        if _may_only_plan(table, request):
            table = await self.services.membership.check(table, request, everybody=False)
        if _may_only_plan(table, request):  # unless the game waited for somebody who has left
            lead = "\n".join([*where, "It is not your turn yet.", *posts.status_lines(table)])
            return await asyncio.to_thread(plan_screen, table, request, lead, picture=True)
        seat = table.turn_of(request)
        just_read = request.is_at(table) and request.venue.is_dm  # in the post above
        missed = [] if just_read else await self.tables.since_last_turn(table, seat)

        def screen() -> Message:
            return draft_screen(table, seat, Click("play"), where + missed_lines(table, missed))

        return await asyncio.to_thread(screen)

    @on_click("draft", Manner.IN_PLACE)
    @on_click("whole", Manner.IN_PLACE)
    async def show_draft(self, request: Request) -> Message:
        table, click = await self.table_anywhere(request), request.click
        try:
            seat = table.turn_of(request, click.version)
        except Refusal as refusal:
            return await self._if_stale(refusal, request, table.row.id)
        return await asyncio.to_thread(draft_screen, table, seat, click, _where(table, request))

    @on_click("confirm", Manner.IN_PLACE)
    async def confirm(self, request: Request) -> Message:
        table_id, click = await self.table_id_anywhere(request), request.click
        try:
            change = await self.tables.confirm(table_id, request, click.text, click.version)
        except Refusal as refusal:
            return await self._if_stale(refusal, request, table_id)
        table = change.table
        draws_a_plan = orders_of(table, table.seat_of(request))
        lane = Lane.USUAL if draws_a_plan else Lane.QUICK
        played = await in_thread(lane, after_move, table, request, change.told)
        return await self.with_next_game(played, request, table_id)

    async def _if_stale(self, refusal: Refusal, request: Request, table_id: int) -> Message:
        """Explains the refusal of a stale draft. Any other is raised again."""
        if refusal.rule != "stale":
            raise refusal
        table = await self.tables.load(table_id)
        table.check_open()
        seat, log = table.seat_of(request), await self.tables.log(table)
        return await asyncio.to_thread(stale_draft_screen, table, seat, log, request.click.version)

    @app_commands.command(description="See your hand, in private")
    @also_in_dms
    @answered
    @on_click("hand", Manner.PRIVATE)
    async def hand(self, request: Request) -> Message:
        table = await self.table_anywhere(request)
        table.check_open()
        seat = table.seat_of(request)
        return await asyncio.to_thread(lambda: posts.hand(table, table.private_view(seat)))

    @app_commands.command(description="See the board as it stands")
    @app_commands.describe(
        text="In words, with no picture, as for a screen reader",
        new_link="End your earlier links to this game's live board, and get a new one",
    )
    @also_in_dms
    @answered
    async def board(self, request: Request, text: bool = False, new_link: bool = False) -> Message:
        table = await self.tables.venues.find(request)
        if new_link:
            await self._end_links(table, request)
        table = await self.services.membership.check(table, request, everybody=False)
        if text:
            shown = await asyncio.to_thread(posts.board_in_words, table, 0)
        else:
            shown = await asyncio.to_thread(posts.board, table)
        return replace(shown, text=f"{_LINKS_ENDED}\n{shown.text}") if new_link else shown

    async def _end_links(self, table: Table, caller: Caller) -> None:
        if not self.services.live_board:
            why = "The live board is switched off, so there is no link to give."
            raise Refusal("no-live-board", why, "Whoever runs the bot can switch it on.")
        table.check_begun()
        await self.tables.links.revoke(table.row.id, caller.user_id)

    @on_click("words", Manner.IN_PLACE)
    async def board_in_words(self, request: Request) -> Message:
        table, page = await self.table_anywhere(request), number_in(request.click.text)
        return await asyncio.to_thread(posts.board_in_words, table, page)


def _where(table: Table, caller: Caller) -> list[str]:
    """A line that says which game it is, unless the caller is in its channel."""
    return [] if caller.is_at(table) else [table_link(table)]


def _may_only_plan(table: Table, caller: Caller) -> bool:
    try:
        table.turn_of(caller)
    except Refusal as refusal:
        return refusal.rule == "not-your-turn" and table.map.game.planner is not None
    return False

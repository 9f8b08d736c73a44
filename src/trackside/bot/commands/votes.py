"""What the other players may have to agree to: `/undo`, `/pause` and `/end`, and their votes."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from discord import ButtonStyle, app_commands

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.cog import Cog, also_in_dms, answered, on_click, receipt
from trackside.bot.commands.requests import Request
from trackside.bot.views.controls import Button, Click, number_in
from trackside.bot.views.message import Message
from trackside.bot.views.refusals import words_of
from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.tables.changes import turns, votes
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Caller, Committed, Table

_LAPSED = "stale", "game-over", "old-game"
_CLOSE_LOBBY = "Close this lobby?", "Close the lobby", "Keep it open"
_END_GAME = (
    "End this game for everybody? Nobody wins, it cannot be taken up again, "
    "and its record is posted, which shows every hand.",
    "End the game",
    "Keep playing",
)
_END_PRACTICE = (
    "End this practice game? It cannot be taken up again, but you can review it.",
    *_END_GAME[1:],
)
_OTHERS_MUST_AGREE = (
    "\nI will ask the other people, and **all of them must agree**. "
    "To leave the game without asking, use `/resign`."
)


class VotesCog(Cog):
    @app_commands.command(description="Take back your last move")
    @also_in_dms
    @answered
    async def undo(self, request: Request) -> Message:
        return await receipt(await self.tables.undo(await self.table_id(request), request))

    @app_commands.command(description="Stop the game and its clocks, if the table agrees")
    @answered
    async def pause(self, request: Request) -> Message:
        return await receipt(await self.tables.pause(await self.table_id(request), request))

    @app_commands.command(
        name="end", description="Call the game off, if the table agrees (host or channel manager)"
    )
    @also_in_dms
    @answered
    async def ask_to_end(self, request: Request) -> Message:
        table = await self.tables.venues.find(request)
        turns.check_may_end(table, request)
        table = await self.services.membership.check(table, request)
        return await asyncio.to_thread(question_to_end, table, request)

    @on_click("end", Manner.IN_PLACE)
    async def end(self, request: Request) -> Message:
        table_id = await self.table_id(request)
        return await receipt(await self.tables.end(table_id, request, request.click.version))

    @on_click("keep", Manner.IN_PLACE)
    async def keep(self, _: Request) -> Message:
        return Message("Nothing has changed.")

    @on_click("agree", Manner.PRIVATE)
    @on_click("decline", Manner.PRIVATE)
    async def vote(self, request: Request) -> Message:
        click = request.click
        question, agrees = click.text.partition(".")[0], click.action == "agree"

        async def vote(table_id: int, caller: Caller, seat: Seat) -> Committed:
            return await self.tables.vote(table_id, caller, question, seat, click.version, agrees)

        return await answer_question(self, request, vote)


def question_to_end(table: Table, caller: Caller) -> Message:
    game = _END_PRACTICE if table.row.venue.is_dm else _END_GAME
    question, yes, no = _CLOSE_LOBBY if table.row.status is Status.LOBBY else game
    question += _OTHERS_MUST_AGREE * turns.must_ask_to_end(table, caller.user_id)
    end = Button(yes, Click("end", table.row.id, table.row.version), ButtonStyle.danger)
    return Message(question, rows=[[end, Button(no, Click("keep"))]])


async def answer_question(
    cog: Cog, request: Request, verb: Callable[[int, Caller, Seat], Awaitable[Committed]]
) -> Message:
    """Handles a button under a vote or an offer, and takes the buttons off once that is closed."""
    subject = request.click.text
    seat = number_in(subject.partition(".")[2])
    try:
        change = await verb(await cog.table_id(request), request, seat)
    except Refusal as refusal:
        if refusal.rule not in _LAPSED:
            raise
        return Message(words_of(refusal), settles=True)  # in case its buttons were missed
    return replace(await receipt(change), settles=subject not in votes.open_questions(change.row))

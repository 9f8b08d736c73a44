"""Keeping a game alive: undoing, pausing, resigning and passing a seat on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from trackside.bot.commands.answering import Manner, caller_of
from trackside.bot.commands.autocomplete import Clicks, Interaction, Slash, matching, value_of
from trackside.bot.commands.relocate import StrandedActions
from trackside.bot.gateway.visibility import ShutOut
from trackside.bot.views.controls import Button, Click, number_in
from trackside.bot.views.message import CONSENT, Message
from trackside.bot.views.refusals import words_of
from trackside.engine.refusal import Refusal
from trackside.tables.changes import handover, offers, pause, turns, undo, votes
from trackside.tables.changes.undo import Points
from trackside.tables.model import seat_names
from trackside.tables.model.pace import PACES
from trackside.tables.model.table import Caller, Change, Table
from trackside.tables.service import Tables

_LAPSED = "stale", "game-over", "old-game"
_RESIGN = (
    "Leave the game, and hand your seat to a computer? It counts as coming last.\n"
    "-# `/replace` passes it to a person instead."
)


class SeatActions:
    def __init__(self, tables: Tables, shut_out: ShutOut | None = None) -> None:
        self._tables = tables
        self._stranded = StrandedActions(tables, shut_out)

    def clicks(self, caller: Caller, click: Click) -> Clicks:
        return {
            **self._stranded.clicks(caller, click),
            "agree": (partial(self.vote, caller, click, True), Manner.PRIVATE),
            "decline": (partial(self.vote, caller, click, False), Manner.PRIVATE),
            "resume": (partial(self.resume, caller), Manner.PRIVATE),
            "resign": (partial(self.resign, caller), Manner.IN_PLACE),
            "accept": (partial(self.accept, caller, click), Manner.PRIVATE),
            "withdraw": (partial(self._on_offer, offers.withdraw, caller, click), Manner.PRIVATE),
            "standin": (
                partial(self._on_offer, offers.give_to_computer, caller, click),
                Manner.PRIVATE,
            ),
        }

    async def undo(self, caller: Caller) -> Message:
        points = await self._undo_points(caller)
        return await self._do(caller, lambda table: undo.ask(table, caller, points))

    async def pause(self, caller: Caller) -> Message:
        return await self._do(caller, lambda table: pause.ask(table, caller))

    async def resume(self, caller: Caller) -> Message:
        if caller.table_id is None and (offer := await self._stranded.offer(caller)):
            return offer
        return await self._do(caller, lambda table: pause.resume(table, caller))

    async def vote(self, caller: Caller, click: Click, agrees: bool) -> Message:
        question, seat = _subject(click)
        if answer := {"pause": pause.answer, "end": turns.answer_end}.get(question):
            return await self._answer(caller, click, lambda t: answer(t, caller, seat, agrees))
        points = await self._undo_points(caller)
        return await self._answer(
            caller,
            click,
            lambda table: undo.answer(table, caller, points, seat, click.version, agrees),
        )

    async def ask_to_resign(self, caller: Caller) -> Message:
        table = await self._tables.find(caller)
        handover.seat_to_resign(table, caller)
        resign = Button("Resign", Click("resign", table.row.id), ButtonStyle.danger)
        vacation = " `/vacation` stops your clock." * PACES[table.row.pace].allows_rest
        return Message(_RESIGN + vacation, rows=[[resign, Button("Keep playing", Click("keep"))]])

    async def resign(self, caller: Caller) -> Message:
        return await self._do(caller, lambda table: handover.resign(table, caller))

    async def replace(self, caller: Caller, seat: str, user: discord.User | None) -> Message:
        if user and user.bot:
            remedy = "Name a person, or `/resign` to hand your seat to a computer."
            raise Refusal("not-a-person", "A bot cannot take a seat.", remedy)
        to = user.id if user else None

        def offer(table: Table) -> Change:
            # A name may hold the dot that sets a suggestion's remarks apart.
            named = seat if seat in table.names else value_of(seat) or seat
            return offers.offer(table, caller, named, to)

        return await self._do(caller, offer)

    async def accept(self, caller: Caller, click: Click) -> Message:
        def accept(table: Table, caller: Caller, seat: int) -> Change:
            change = offers.accept(table, caller, seat)
            return replace(change, told=f"The seat is yours. {CONSENT}")

        return await self._on_offer(accept, caller, click)

    async def seats(self, caller: Caller) -> list[tuple[str, str]]:
        try:
            table = await self._tables.find(caller)
        except Refusal:
            return []
        return [
            (seat_names.handle_of(table, n), player.name) for n, player in enumerate(table.cast)
        ]

    async def _on_offer(
        self, deed: Callable[[Table, Caller, int], Change], caller: Caller, click: Click
    ) -> Message:
        return await self._answer(caller, click, lambda t: deed(t, caller, _subject(click)[1]))

    async def _answer(
        self, caller: Caller, click: Click, decide: Callable[[Table], Change]
    ) -> Message:
        try:
            change = await self._tables.change(caller, decide)
        except Refusal as refusal:
            if refusal.rule not in _LAPSED:
                raise
            return Message(words_of(refusal), settles=True)  # in case its buttons were missed
        return Message(change.told, settles=click.text not in votes.open_questions(change.row))

    async def _undo_points(self, caller: Caller) -> Points:
        return await self._tables.store.undo_points((await self._tables.find_any(caller)).row.id)

    async def _do(self, caller: Caller, decide: Callable[[Table], Change]) -> Message:
        return Message((await self._tables.change(caller, decide)).told)


def _subject(click: Click) -> tuple[str, int]:
    question, _, seat = click.text.partition(".")
    return question, number_in(seat)


def add_commands(slash: Slash, actions: SeatActions) -> None:
    async def seat_choices(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return matching(await actions.seats(caller_of(interaction)), typed)

    @slash.tree.command(description="Offer your seat, or an abandoned one, to another person")
    @app_commands.describe(
        user="Who may take it (default: anybody)", seat="Whose seat it is (default: yours)"
    )
    @app_commands.autocomplete(seat=seat_choices)
    async def replace(
        interaction: Interaction, user: discord.User | None = None, seat: str | None = None
    ) -> None:
        await slash.privately(interaction, lambda c: actions.replace(c, (seat or "").strip(), user))

    slash.without_options("undo", "Take back your last move", actions.undo)
    slash.without_options(
        "pause", "Stop the game and its clocks, if the table agrees", actions.pause
    )
    slash.without_options(
        "resume", "End a pause, take your seat back, or bring a stranded game here", actions.resume
    )
    slash.without_options("resign", "Hand your seat to a computer", actions.ask_to_resign)

"""Noticing that a player has left the server. No event tells the bot, so it asks Discord."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from trackside.bot.gateway.visibility import HasLeft
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase
from trackside.engine.words import listed
from trackside.renderer.players import plain
from trackside.support.tasks import Tasks
from trackside.tables.model.rows import TableRow
from trackside.tables.model.table import Caller, Table
from trackside.tables.service import Tables

_TIMEOUT_S = 2  # that a command waits for Discord's answer; a later one still counts
_OUT_OF_TURN = "not-your-turn"
# The refusals that somebody who has gone can be the cause of.
_BLOCKED = (
    _OUT_OF_TURN,
    "not-host",
    "seat-in-use",
    "channel-busy",
    "table-full",
    "asked-already",
    "agreed-already",
)


class Membership:
    """Frees the seats of those who have left, whenever they would hold somebody up."""

    def __init__(self, tables: Tables, has_left: HasLeft) -> None:
        self._tables = tables
        self._has_left = has_left
        self.tasks = Tasks(self._free_if_gone)

    async def check(self, table: Table, caller: Caller, everybody: bool = True) -> Table:
        """The table after asking about its players, or only about its host and those to move."""
        row = table.row
        awaited = {row.host_id, *(row.seats[number].user_id for number in row.waiting)}
        users = [u for u in _people(row) if u != caller.user_id and (everybody or u in awaited)]
        if not users:
            return table
        await self.tasks.run([(row.id, row.guild_id, user) for user in users], _TIMEOUT_S)
        return await self._tables.load(row.id)

    async def unblocking(self, caller: Caller, work: Callable[[], Awaitable[Message]]) -> Message:
        """Does the work, and does it again if it was refused because of somebody who has left."""
        try:
            return await work()
        except Refusal as refusal:
            if refusal.rule not in _BLOCKED or not (news := await self._news(caller, refusal)):
                raise
            if refusal.rule == _OUT_OF_TURN:  # their move was meant for another position
                why = f"It was not your turn. {news}"
                raise Refusal(refusal.rule, why, "`/board` shows how the game stands.") from None
        try:
            message = await work()
        except Refusal as refusal:
            if refusal.rule == "asked-already":
                return Message(f"{news} It is on offer.")
            raise Refusal(
                refusal.rule, Phrase("{} {}", news, refusal.why), refusal.remedy
            ) from None
        return replace(message, text=f"{news}\n{message.text}")

    async def _news(self, caller: Caller, refusal: Refusal) -> str:
        """Who turns out to have left, in words; or nothing."""
        try:
            before = await self._tables.venues.find(caller)
            after = await self.check(before, caller, everybody=refusal.rule != _OUT_OF_TURN)
        except Refusal:  # as away from the game's channel; the first refusal says more
            return ""
        gone = set(before.row.users) - {*after.row.users, caller.user_id}
        names = [f"**{plain(seat.name)}**" for seat in before.row.seats if seat.user_id in gone]
        if names:
            return f"{listed(names)} left the server, and lost their seat."
        hostless = before.row.seatless_host in {*_people(before.row)} - {*_people(after.row)}
        return "The host left the server." * hostless

    async def _free_if_gone(self, key: tuple[int, int, int]) -> None:
        table_id, guild_id, user_id = key
        if await self._has_left(guild_id, user_id):
            await self._tables.note_left_server(table_id, user_id)


def _people(row: TableRow) -> list[int]:
    """The players of an open table, and a host who has no seat."""
    return [*filter(None, [*row.users, row.seatless_host])] if row.status.is_open else []

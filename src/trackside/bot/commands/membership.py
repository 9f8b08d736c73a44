"""Noticing that a player has left the server. No event tells the bot, so it asks Discord."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import discord

from trackside.bot.gateway.retries import REQUEST_ERRORS, code_of
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.engine.words import listed
from trackside.renderer.players import plain
from trackside.support.tasks import Tasks
from trackside.tables.changes import handover
from trackside.tables.model.table import Caller, Table
from trackside.tables.service import Tables

HasLeft = Callable[[int, int], Awaitable[bool]]  # given a server and a user

_NO_SUCH_MEMBER = 10007, 10013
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


async def has_left(client: discord.Client, guild_id: int, user_id: int) -> bool:
    """Whether Discord says that the user is no member. Any other failure proves nothing."""
    try:
        await client.http.get_member(guild_id, user_id)
    except REQUEST_ERRORS as error:
        return code_of(error) in _NO_SUCH_MEMBER
    return False


class Membership:
    """Frees the seats of those who have left, whenever they would hold somebody up."""

    def __init__(self, tables: Tables, has_left: HasLeft | None = None) -> None:
        self._tables = tables
        self._has_left = has_left
        self.errands = Tasks(self._free_if_gone)

    async def check(self, table: Table, caller: Caller, everybody: bool = True) -> Table:
        """The table after asking about its players, or only about its host and those to move."""
        row = table.row
        awaited = {row.host_id, *(row.seats[number].user_id for number in row.waiting)}
        users = [u for u in row.users if u != caller.user_id and (everybody or u in awaited)]
        if not (users and row.status.is_open):
            return table
        await self.errands.run([(row.id, row.guild_id, user) for user in users], _TIMEOUT_S)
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
            raise Refusal(refusal.rule, f"{news} {refusal.why}", refusal.remedy) from None
        return replace(message, text=f"{news}\n{message.text}")

    async def _news(self, caller: Caller, refusal: Refusal) -> str:
        """Who turns out to have left, in words; or nothing."""
        try:
            before = await self._tables.find(caller)
            after = await self.check(before, caller, everybody=refusal.rule != _OUT_OF_TURN)
        except Refusal:  # as away from the game's channel; the first refusal says more
            return ""
        gone = set(before.row.users) - {*after.row.users, caller.user_id}
        names = [f"**{plain(seat.name)}**" for seat in before.row.seats if seat.user_id in gone]
        return f"{listed(names)} left the server, and lost their seat." if names else ""

    async def _free_if_gone(self, key: tuple[int, int, int]) -> None:
        table_id, guild_id, user_id = key
        if self._has_left and await self._has_left(guild_id, user_id):
            free = partial(handover.left_server, user_id=user_id)
            await self._tables.change_stored(table_id, free)

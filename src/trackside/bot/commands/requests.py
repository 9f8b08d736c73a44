"""Middleware for every command and click: the rate limit, the answer, and retrying unsent posts."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from trackside.bot.board_links import BoardLink, link_or_none
from trackside.bot.commands.answering import Manner, answer, refuse
from trackside.bot.commands.draining import Draining
from trackside.bot.commands.membership import Membership
from trackside.bot.commands.rate_limit import UserRateLimit
from trackside.bot.gateway.permissions import why_cannot_post
from trackside.bot.views.controls import Click
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.tables.model.table import Caller, Table
from trackside.tables.runtime.outbox import Outbox
from trackside.tables.service import Tables

Interaction = discord.Interaction[Any]
Work = Callable[[], Awaitable[Message]]

_NO_CLICK = Click("")
_REFUSED = (
    "Discord has refused my last post here, and I am trying again. "
    "If it lasts, a server admin should check my permissions."
)
_DMS_CLOSED = (
    "Discord has refused my last DM to you. Allow **Direct Messages** in the Privacy Settings of a "
    "server that we share, and unblock me."
)
_MEANWHILE = "The posts are kept until then, and `/board` shows the game."


@dataclass(frozen=True, slots=True)
class Request(Caller):
    """A caller, with what they clicked unless they used a command."""

    click: Click = _NO_CLICK
    sees_channel: bool = True
    may_post: bool = True
    member: discord.Member | None = field(default=None, repr=False, compare=False)

    def check_member(self) -> discord.Member:
        """The caller as a member, whose server the bot has in its cache."""
        if self.member is None or self.member.guild.unavailable or not self.member.guild.roles:
            why = "I cannot see this server's channels."
            remedy = "Try again in a moment. If only my commands were added, `/new` has my invite."
            raise Refusal("not-a-member", why, remedy)
        return self.member


def request_of(interaction: Interaction, click: Click = _NO_CLICK) -> Request:
    allowed, channel = interaction.permissions, interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    return Request(
        interaction.guild_id or 0,
        interaction.channel_id or 0,
        interaction.user.id,
        interaction.user.display_name,
        allowed.administrator or allowed.manage_channels or (in_thread and allowed.manage_threads),
        click.table or None,
        why_cannot_post(channel, interaction.app_permissions) if interaction.guild_id else "",
        interaction.user.name,
        isinstance(channel, discord.Thread) and channel.is_private(),
        click,
        allowed.view_channel or allowed.administrator,
        allowed.administrator
        or (allowed.send_messages_in_threads if in_thread else allowed.send_messages),
        member=interaction.user if isinstance(interaction.user, discord.Member) else None,
    )


class RequestHandler:
    def __init__(
        self,
        tables: Tables,
        outbox: Outbox,
        membership: Membership,
        draining: Draining,
        board_link: BoardLink | None = None,
    ) -> None:
        self._tables = tables
        self._outbox = outbox
        self._membership = membership
        self._draining = draining
        self._board_link = board_link
        self._rate_limit = UserRateLimit()

    async def respond(self, interaction: Interaction, work: Work, manner: Manner) -> None:
        with self._draining.answering():
            try:
                self._draining.check_open()
                self._rate_limit.check(interaction.user.id)
            except Refusal as refusal:
                await refuse(interaction, refusal)
                return
            caller = request_of(interaction)
            limited = partial(self._draining.do, partial(self._run_handler, caller, work))
            footnote = partial(why_no_posts, self._outbox, caller)
            await answer(interaction, limited, manner, footnote, partial(self._link_for, caller))
            with suppress(Refusal):  # it is stopping, or the store has logged its fault
                self._draining.check_open()
                await self._tables.retry_stuck(caller.venue)

    async def _link_for(self, caller: Request, table: Table) -> str | None:
        """A link for somebody who sees the game's channel. Away from there, only for a player."""
        in_its_server = caller.is_at(table) and not caller.venue.is_dm
        allowed = caller.sees_channel if in_its_server else caller.user_id in table.row.users
        if not (self._board_link and allowed):
            return None
        return await link_or_none(self._board_link, table, caller.user_id)

    async def _run_handler(self, caller: Caller, work: Work) -> Message:
        """Does the work, after noting the name that its caller has now."""
        if caller.guild_id:
            with suppress(Refusal):  # the store has failed, but the work may not need it
                await self._tables.users.note_name(caller)
        return await self._membership.unblocking(caller, work)


async def why_no_posts(outbox: Outbox, caller: Caller) -> str:
    """A note that says why the channel's posts are held up; empty if they are not."""
    held_up = outbox.is_parked(caller.channel_id)
    if caller.hindrance and not held_up:  # their own move may be the first to be refused
        with suppress(Refusal):
            held_up = await outbox.owes(caller.channel_id)
    why = _DMS_CLOSED if caller.venue.is_dm else caller.hindrance or _REFUSED
    return f"📪 {why} {_MEANWHILE}" if held_up else ""

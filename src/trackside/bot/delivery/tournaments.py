"""Holding tournaments on Discord: their threads, their post and their notices."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256

import discord

from trackside.bot.gateway.audience import may_announce
from trackside.bot.gateway.permissions import why_cannot_post, why_no_threads
from trackside.bot.gateway.retries import (
    REQUEST_ERRORS,
    TOO_MANY_EDITS,
    UNKNOWN_CHANNEL,
    cause_of,
    is_transient,
)
from trackside.bot.gateway.threads import open_thread_in, parent_of_threads
from trackside.bot.gateway.visibility import has_left, is_in_server
from trackside.bot.views import tournaments as views
from trackside.bot.views.controls import view_of
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.support.failures import Unavailable
from trackside.support.rate_limit import RateLimit
from trackside.tables.model.tournaments.rows import Tournament, TournamentNotice
from trackside.tables.runtime.director import ChannelGone
from trackside.tables.service import Tables

_UNKNOWN_MESSAGE = 10008
_QUESTION_GAP_S = 0.05  # in asking whether each player is still in the server
_THEN = "The tournament then goes on."


class TournamentSender:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client = client
        self._tables = tables
        self._questions = RateLimit(_QUESTION_GAP_S, burst=10)

    def reaches(self, guild_id: int) -> bool:
        return is_in_server(self._client, guild_id)

    async def who_left(self, guild_id: int, user_ids: Sequence[int]) -> list[int]:
        gone = []
        for user_id in user_ids:
            await asyncio.sleep(self._questions.book(time.monotonic()))
            if await has_left(self._client, guild_id, user_id):
                gone.append(user_id)
        return gone

    async def thread(self, tournament: Tournament, name: str, after: int) -> int:
        parent = await parent_of_threads(self._tables, await self._home(tournament))
        if why := why_no_threads(parent):
            raise Refusal("missing-permission", why, _THEN)
        with _asking("open a thread"):
            return (await open_thread_in(parent, name, after, look_first=True)).id

    async def show(self, tournament: Tournament) -> int:
        home, game_map = (
            await self._home(tournament),
            await self._tables.director.map_of(tournament),
        )
        _check_can_post(home)
        message = await asyncio.to_thread(views.post, tournament, game_map)
        with _asking("post the standings"):
            if tournament.post_id:
                try:
                    post = home.get_partial_message(tournament.post_id)
                    await post.edit(content=message.text, view=view_of(message.rows))
                    return post.id
                except discord.HTTPException as error:
                    if error.code not in (_UNKNOWN_MESSAGE, TOO_MANY_EDITS):
                        raise
            sent = await _send(home, message, tournament, f"after {tournament.post_id}")
            if sent.content != message.text:  # its nonce has found one from before a restart
                await sent.edit(content=message.text, view=view_of(message.rows))
            return sent.id

    async def tell(self, tournament: Tournament, notice: TournamentNotice) -> None:
        """Posts in the tournament's channel, or failing that, writes to its organiser."""
        hindrance = self._tables.director.hindrance(tournament.id)
        message = await asyncio.to_thread(views.notice, tournament, notice, hindrance)
        purpose = f"notice {tournament.sent}"
        if notice.kind != "channel-deleted":
            home = await self._home(tournament)
            if notice.kind == "finished":
                await self._copy_to_results(home, tournament, replace(message, pings=()))
            with _unless_refused():
                _check_can_post(home)
                await _send(home, message, tournament, purpose)
                return
        if tournament.organiser_id:
            with _unless_refused():
                dm = await self._client.create_dm(discord.Object(tournament.organiser_id))
                await _send(dm, message, tournament, f"private {purpose}")

    async def _copy_to_results(
        self, home: discord.TextChannel, tournament: Tournament, message: Message
    ) -> None:
        settings = await self._tables.servers.settings(home.guild.id)
        results = home.guild.get_channel_or_thread(settings.results_channel_id or 0)
        if isinstance(results, discord.abc.Messageable) and results != home:
            with _unless_refused():
                if await may_announce(home.guild, home.id, results.id):
                    await _send(results, message, tournament, "result")

    async def _home(self, tournament: Tournament) -> discord.TextChannel:
        channel = self._client.get_channel(tournament.channel_id)
        if channel is None:
            with _asking("see the tournament's channel"):
                try:
                    channel = await self._client.fetch_channel(tournament.channel_id)
                except discord.NotFound as error:
                    if error.code == UNKNOWN_CHANNEL:
                        raise ChannelGone from None
                    raise
        assert isinstance(channel, discord.TextChannel)
        return channel


def _check_can_post(channel: discord.TextChannel) -> None:
    if why := why_cannot_post(channel, channel.permissions_for(channel.guild.me)):
        raise Refusal("missing-permission", why.replace(" here ", f" in {channel.mention} "), _THEN)


async def _send(
    channel: discord.abc.Messageable, message: Message, tournament: Tournament, purpose: str
) -> discord.Message:
    key = f"{tournament.channel_id} {tournament.id} {purpose}"
    return await channel.send(
        message.text,
        files=message.files(),
        view=view_of(message.rows),
        nonce=sha256(key.encode()).hexdigest()[:25],
        allowed_mentions=discord.AllowedMentions(users=[*map(discord.Object, message.pings)]),
    )


@contextmanager
def _asking(deed: str) -> Iterator[None]:
    """Turns a failed request into what the director expects."""
    try:
        yield
    except REQUEST_ERRORS as error:
        kind = Unavailable if is_transient(error) else Refusal
        why = f"Discord would not let me {deed} ({cause_of(error)})."
        remedy = "A server admin can check my permissions, AutoMod and the number of threads."
        raise kind("discord-refused", why, remedy) from None


@contextmanager
def _unless_refused() -> Iterator[None]:
    try:
        with _asking("send a message"):
            yield
    except Unavailable:
        raise
    except Refusal:
        pass

"""The doctor's checks of the token and the bot's permissions. They only read, over HTTP."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from typing import TypeVar

import discord
from discord.abc import GuildChannel

from trackside.bot.gateway.connection import reaching_discord, redirect, token_of
from trackside.bot.gateway.login_budget import FREE, Allowance, allowance_of
from trackside.bot.gateway.permissions import invite_link, missing_permissions
from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import counted, listed
from trackside.ops.findings import Finding, OpenTable, Severity
from trackside.settings import Settings

T = TypeVar("T")

TIMEOUT_S = 20
_REQUEST_INTERVAL_S = 0.05  # leaves most of the rate limit to a running bot
_PAGE_SIZE = 200
_RESUME_REMEDY = "Any of its players can carry the game on in another channel, with `/resume`."

# Voice is not used, so discord.py need not warn that its libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def check_discord(settings: Settings, venues: Sequence[OpenTable]) -> list[Finding]:
    findings: list[Finding] = []
    try:
        token = token_of(settings)
        redirect(settings)
        with reaching_discord():
            async with discord.Client(intents=discord.Intents.none()) as client:
                await _request(client.login(token))
                findings += _check_application(client, await allowance_of(client))
                async for finding in _check_servers(client, venues):
                    findings.append(finding)
    except Refusal as refusal:
        findings.append(Finding.of("token" if "token" in refusal.rule else "discord", refusal))
        why = "They can be checked only with a token that Discord has accepted."
        findings.append(Finding("permissions", Severity.SKIPPED, why))
    return findings


async def _request(request: Awaitable[T]) -> T:
    async with asyncio.timeout(TIMEOUT_S):
        answer = await request
    await asyncio.sleep(_REQUEST_INTERVAL_S)
    return answer


def _check_application(client: discord.Client, allowance: Allowance | None) -> Iterator[Finding]:
    yield Finding("token", Severity.OK, f"Discord accepts it, as that of {quote(client.user)}.")
    if client.application and client.application.interactions_endpoint_url:
        why = "The application has an Interactions Endpoint URL, so no command reaches the bot."
        remedy = "Clear it under General Information in Discord's developer portal."
        yield Finding("token", Severity.FAULT, why, remedy)
    if allowance and (allowance.used >= FREE or allowance.spent):
        why = f"Only {allowance.left} of the day's logins are left, so a start will have to wait."
        remedy = "The bot may be restarting in a loop: read its log."
        yield Finding("token", Severity.WARNING, why, remedy)


async def _check_servers(
    client: discord.Client, tables: Sequence[OpenTable]
) -> AsyncIterator[Finding]:
    invite = invite_link(client.application_id or 0)
    tables = [table for table in tables if table.guild_id]  # a DM has no permissions to check
    by_server = defaultdict(list)
    for table in tables:
        by_server[table.guild_id].append(table)
    servers, after, sound = 0, None, 0
    # discord.py's own `fetch_guilds` drops the permissions that come with each.
    while page := await _request(
        client.http.get_guilds(_PAGE_SIZE, after=after, with_counts=False)
    ):
        for server in page:
            granted = discord.Permissions(int(server.get("permissions", 0)))
            needed = missing_permissions(granted, False) + missing_permissions(granted, True)
            if missing := list(dict.fromkeys(needed)):
                why = f"In the server {quote(server['name'])}, its roles lack {listed(missing)}."
                remedy = f"Unless channels allow that, have an admin invite it again: {invite}"
                yield Finding("permissions", Severity.WARNING, why, remedy)
            if here := by_server.pop(int(server["id"]), None):
                async for finding in _check_channels(client, int(server["id"]), here):
                    sound += finding is None
                    if finding:
                        yield finding
        servers, after = servers + len(page), page[-1]["id"]
    for server_id, here in by_server.items():
        why = (
            f"It is no longer in server {server_id}, which has {counted(len(here), 'open table')}."
        )
        yield Finding("permissions", Severity.WARNING, why, f"To go on, invite it again: {invite}")
    if not servers:
        yield Finding("permissions", Severity.WARNING, "The bot is in no server.", f"Open {invite}")
    elif sound == len(tables):
        can = f", and can post at every open table: {sound} in all" if tables else ""
        yield Finding("permissions", Severity.OK, f"It is in {counted(servers, 'server')}{can}.")


async def _check_channels(
    client: discord.Client, server_id: int, tables: Sequence[OpenTable]
) -> AsyncIterator[Finding | None]:
    """Yields a finding for each table, or None if the bot can post there."""
    server = await _request(client.fetch_guild(server_id, with_counts=False))
    me = await _request(server.fetch_member(client.user.id if client.user else 0))
    channels = {each.id: each for each in await _request(server.fetch_channels())}
    for table in tables:
        where = f"table {table.table_id}, in the server {quote(server.name)}"
        try:
            channel: GuildChannel | discord.Thread
            if table.channel_id in channels:
                channel = channels[table.channel_id]
            else:
                channel = await _request(server.fetch_channel(table.channel_id))
        except discord.NotFound:
            why = f"The channel of {where}, has been deleted."
            yield Finding("permissions", Severity.WARNING, why, _RESUME_REMEDY)
            continue
        except discord.Forbidden:
            yield _missing_permissions_fault(
                ["View Channel"], f"channel {table.channel_id} ({where})"
            )
            continue
        where = f"{quote(channel.name)} ({where})"
        thread = channel if isinstance(channel, discord.Thread) else None
        # Not the channel's own method, which takes away what only a thread would still allow.
        granted = GuildChannel.permissions_for(
            channels[thread.parent_id if thread else channel.id], me
        )
        if missing := missing_permissions(granted, in_thread=thread is not None):
            yield _missing_permissions_fault(missing, where)
        elif thread and thread.locked and not granted.manage_threads:
            why = f"The thread {where} is locked."
            yield Finding("permissions", Severity.FAULT, why, "Have a moderator unlock it.")
        else:
            yield None


def _missing_permissions_fault(missing: Sequence[str], where: str) -> Finding:
    remedy = "Have an admin allow that under Edit Channel → Permissions."
    return Finding("permissions", Severity.FAULT, f"It lacks {listed(missing)} in {where}.", remedy)

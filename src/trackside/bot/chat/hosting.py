"""Connecting to Discord and staying there."""

import asyncio
import signal
from contextlib import suppress

import aiohttp
import discord
import yarl

from trackside.bot.chat.client import TracksideBot
from trackside.bot.chat.permissions import invite_link
from trackside.bot.games.catalog import Catalog
from trackside.bot.settings import Settings
from trackside.engine.refusal import Refusal

_AUTHENTICATION_FAILED = 4004
_HOW_TO_GET_A_TOKEN = (
    "To get one:\n"
    "  1. Open https://discord.com/developers/applications and press New Application.\n"
    "  2. On its Bot page, press Reset Token, and copy the token.\n"
    "  3. Put DISCORD_TOKEN=<the token> in the environment, or in a file named .env here.\n"
    "`trackside demo` needs no token."
)


async def host(settings: Settings, catalog: Catalog) -> None:
    token = settings.discord_token.get_secret_value() if settings.discord_token else ""
    if not token:
        raise Refusal("no-token", "DISCORD_TOKEN is not set.", _HOW_TO_GET_A_TOKEN)
    if not (token.isascii() and token.isprintable()) or " " in token:
        why = "DISCORD_TOKEN holds spaces or characters that no token has."
        raise Refusal("bad-token", why, _HOW_TO_GET_A_TOKEN)
    _redirect(settings)
    # Left to choose its shards, discord.py would ask for a gateway and ignore the one it is given.
    shard_count = 1 if settings.trackside_gateway_url else None
    async with TracksideBot(
        settings.trackside_db, catalog, shard_count=shard_count, workers=settings.trackside_workers
    ) as bot:
        _cancel_on_sigterm()
        try:
            await bot.login(token)
            print(f"Invite the bot to a server: {invite_link(bot.application_id or 0)}", flush=True)
            await bot.connect()
        except asyncio.CancelledError:
            return
        except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
            if _rejects_token(error):
                why = "Discord rejected DISCORD_TOKEN."
                raise Refusal("bad-token", why, _HOW_TO_GET_A_TOKEN) from None
            raise Refusal(
                "no-connection",
                f"Could not connect to Discord: {str(error) or type(error).__name__}.",
                "Check the network, and TRACKSIDE_API_BASE and TRACKSIDE_GATEWAY_URL if set.",
            ) from None


def _rejects_token(error: Exception) -> bool:
    if isinstance(error, discord.ConnectionClosed):  # as when it is reset while the bot runs
        return error.code == _AUTHENTICATION_FAILED
    return isinstance(error, discord.LoginFailure)


def _redirect(settings: Settings) -> None:
    """Points discord.py at a proxy or a stand-in. It has no public way to do so."""
    if settings.trackside_api_base:
        discord.http.Route.BASE = settings.trackside_api_base
    if settings.trackside_gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.trackside_gateway_url)


def _cancel_on_sigterm() -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)

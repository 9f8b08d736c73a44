"""The real bot on simcord's imitation of Discord, in a browser and on loopback alone."""

import asyncio
import socket
import time
import webbrowser
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from trackside.bot.client import DiscordBot
from trackside.bot.gateway.visibility import can_see_if_known
from trackside.demo.inbox import serve_inbox
from trackside.demo.live_board import LOOPBACK, Follower, free_port
from trackside.demo.scroll import following_new_messages
from trackside.engine.refusal import Refusal
from trackside.games.catalog import Catalog
from trackside.games.game import GameMap
from trackside.tables.service import Tables
from trackside.web.links import Links
from trackside.web.server import serve_board

_TIMEOUT_S = 120  # seconds that a click may take, first pictures and computers' turns included

_Viewers = Sequence[simcord.MemberActor | simcord.UserHandle]
_Show = Callable[[simcord.ChannelHandle, _Viewers, str], Awaitable[None]]


async def run_demo(
    catalog: Catalog,
    port: int,
    open_browser: bool,
    dm_map: str | None = None,
    practice: bool = False,
) -> None:
    """Shows a lobby, in a channel or for `practice`; or the DMs of a server's game on a map."""
    if dm_map and practice:
        why = "`--dm` and `--practice` each open a game of their own."
        raise Refusal("two-demos", why, "Give only one of them.")
    _check_port(port)
    game_map = catalog.find(dm_map) if dm_map else None
    with TemporaryDirectory(prefix="trackside-demo-") as folder:
        tables = await Tables.open(Path(folder) / "demo.db", catalog)
        web_port = free_port()
        board = f"http://{LOOPBACK}:{web_port}"
        links = await Links.open(tables, board)
        bot = DiscordBot(tables, shard_count=1, board_link=links.url_for)
        env = simcord.Env(bot, settle_timeout=_TIMEOUT_S)
        try:
            await tables.resume()
            await env.start()
            # The page reckons "in 10 minutes" from its own clock, which begins in January 2026.
            await env.advance_time(max(0, time.time() - env.now().timestamp()))
            if bot.user:
                await bot.user.edit(username="trackside")
            show = partial(_show, env, port, open_browser, board, Follower(tables, links))
            can_see = partial(can_see_if_known, bot)
            async with serve_board(tables, links, can_see, LOOPBACK, web_port):
                with following_new_messages():
                    if game_map:
                        await _serve_dms(env, game_map, show)
                    else:
                        await (_serve_practice if practice else _serve)(env, show)
        finally:
            await env.shutdown()
            await bot.detach()  # simcord never closes a bot
            await tables.close()


def _check_port(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        why = f"The demo cannot listen on port {port}: it is taken, or not allowed."
        raise Refusal("port-taken", why, "Leave `--port` out, to take a free one.") from None


async def _serve(env: simcord.Env, show: _Show) -> None:
    guild = env.create_guild("trackside demo")
    channel = guild.create_text_channel("table", topic="Type / to see the commands")
    people = [
        guild.add_member(env.create_user(name)) for name in ("Traveller", "Friend", "Visitor")
    ]
    guide = guild.add_member(env.create_user("Conductor"))
    newcomer = people[0]

    async with serve_inbox([person.user for person in people]) as inbox:
        await newcomer.slash(channel, "new")
        lobby = channel.history()[-1]
        for _ in range(2):
            await newcomer.click(lobby, custom_id=_add_computer_button(lobby))
        await guide.send(  # last, as the page opens at the newest message
            channel,
            "Welcome aboard! Two computers wait in your lobby: press **Start**, above, "
            "or first **Learn to play**.\n"
            f"Your hand comes by DM. This page shows no DMs, so [read yours here]({inbox}).\n"
            "-# For another map or options: `/end`, then `/new`. "
            "To play a second seat, change *Viewing as* to Friend. "
            "Visitor can take a seat that you pass on with `/replace`.",
        )
        await show(channel, people, f"Your DMs:  {inbox}\n")


async def _serve_dms(env: simcord.Env, game_map: GameMap, show: _Show) -> None:
    guild = env.create_guild("trackside demo")
    channel, player = (
        guild.create_text_channel("table"),
        guild.add_member(env.create_user("Traveller")),
    )
    await player.slash(channel, "settings", turn_dms=True)
    await player.slash(channel, "new", map=game_map.info.id)
    for _ in range(max(game_map.info.min_players, min(3, game_map.info.max_players)) - 1):
        await player.slash(channel, "computer")
    await player.slash(channel, "start")
    await show(player.user.dm_channel, [player.user], "")


async def _serve_practice(env: simcord.Env, show: _Show) -> None:
    player = env.create_guild("trackside demo").add_member(env.create_user("Traveller")).user
    await player.slash("new")
    await show(player.dm_channel, [player], "")


async def _show(
    env: simcord.Env,
    port: int,
    open_browser: bool,
    board: str,
    follower: Follower,
    channel: simcord.ChannelHandle,
    viewers: _Viewers,
    other_pages: str,
) -> None:
    async with env.preview(channel, viewers=viewers, layout="channel", port=port) as page:
        live = f"Live board: {board} (once a game has begun, Open board leads there)"
        print(f"Play here: {page.url}\n{other_pages}{live}\nCtrl-C stops the demo.", flush=True)
        if open_browser:
            await asyncio.to_thread(_open, page.url)
        following = asyncio.create_task(follower.run(page))
        try:
            await page.wait_closed()
        finally:
            following.cancel()


def _add_computer_button(lobby: discord.Message) -> str | None:
    rows = [row for row in lobby.components if isinstance(row, discord.ActionRow)]
    return rows[-1].children[0].custom_id


def _open(address: str) -> None:
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    # A plain `GenericBrowser` runs in the terminal, and cannot show the page.
    if type(browser) is not webbrowser.GenericBrowser:
        browser.open(address)

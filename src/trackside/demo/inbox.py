"""The demo players' DMs as a page of their own, since simcord previews one channel at a time."""

import re
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from html import escape

import discord
from aiohttp import web
from markdown_it import MarkdownIt
from simcord import UserHandle

_STYLE = (
    "body{margin:0 auto;padding:12px;max-width:900px;background:#313338;color:#dbdee1;"
    "font:16px/1.4 system-ui,sans-serif}a{color:#6cb6ff}img{width:100%;border-radius:8px}"
    "article{border-top:1px solid #4e5058;padding:8px 0}code{background:#1e1f22;padding:1px 4px}"
)


def _local_time(stamp: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(stamp[1])):%d %B, %H:%M}"


class _Inbox:
    def __init__(self, users: Sequence[UserHandle]) -> None:
        self._users = {user.name: user for user in users}
        self._markdown = MarkdownIt("commonmark", {"html": False, "breaks": True})

    def _messages(self, request: web.Request) -> list[discord.Message]:
        user = self._users.get(request.match_info["user"])
        if user is None:
            raise web.HTTPNotFound
        return user.dm_channel.history()

    async def page(self, request: web.Request) -> web.Response:
        name = request.match_info["user"]
        articles = [self._article(name, message) for message in reversed(self._messages(request))]
        others = ", ".join(f'<a href="{user}">{user}</a>' for user in self._users if user != name)
        return web.Response(
            content_type="text/html",
            text='<!doctype html><html lang="en"><title>Direct messages</title>'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<style>{_STYLE}</style><h1>DMs to {escape(name)}</h1>"
            f'<p>The newest first. <a href="{escape(name)}">Look for new ones</a>, or see those of '
            f"{others}.</p>{''.join(articles) or '<p>None yet. Start a game.</p>'}",
        )

    def _article(self, name: str, message: discord.Message) -> str:
        text = re.sub(r"<#\d+>|https://discord\.com/channels/\S+", "#table", message.content)
        text = re.sub(r"(?:<t:\d+:R>, on )?<t:(\d+):f>", _local_time, text).replace("\n-# ", "\n")
        images = "".join(
            f'<a href="{name}/{each.id}"><img src="{name}/{each.id}" loading="lazy" '
            f'alt="{escape(each.description or "")}"></a>'
            for each in message.attachments
        )
        return f"<article>{self._markdown.render(text)}{images}</article>"

    async def picture(self, request: web.Request) -> web.Response:
        for message in self._messages(request):
            for attachment in message.attachments:
                if str(attachment.id) == request.match_info["picture"]:
                    return web.Response(body=await attachment.read(), content_type="image/png")
        raise web.HTTPNotFound


@asynccontextmanager
async def serve_inbox(users: Sequence[UserHandle]) -> AsyncIterator[str]:
    """Yields the address of the first user's DMs."""
    inbox, key = _Inbox(users), secrets.token_hex(12)
    app = web.Application()
    app.router.add_get(f"/{key}/{{user}}", inbox.page)
    app.router.add_get(f"/{key}/{{user}}/{{picture}}", inbox.picture)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/{key}/{users[0].name}"
    finally:
        await runner.cleanup()

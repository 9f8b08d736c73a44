"""Uploads through discord.py on a slow line. Time passes only as the other end reads."""

import asyncio
from io import BytesIO
from types import SimpleNamespace

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import handle_message_parameters

from trackside.bot.gateway.retries import REQUEST_TIMEOUT_S, request_timeouts
from trackside.games.gif import UPLOAD_LIMIT


@pytest.fixture
async def upload(monkeypatch):
    """Sends a file, and gives how many bytes arrived, or raises as the bot's request would."""
    loop, line = asyncio.get_running_loop(), SimpleNamespace()
    line.now = loop.time()
    monkeypatch.setattr(loop, "time", lambda: line.now)

    async def receive(request):
        size = 0
        while chunk := await request.content.read(2**14):
            size += len(chunk)
            line.now += len(chunk) * 8 / 1000 / line.kbits
            await asyncio.sleep(0)
        line.now += line.silence
        for _ in range(5):  # for a timeout that is due to strike
            await asyncio.sleep(0)
        return reply(size)

    async def log_in(_):
        return reply(0)

    def reply(size):
        return web.Response(body=b"%d" % size, content_type="application/json")

    app = web.Application()
    app.add_routes([web.get("/users/@me", log_in), web.post("/channels/1/messages", receive)])
    async with TestServer(app, host="127.0.0.1") as server:
        monkeypatch.setattr("discord.http.Route.BASE", str(server.make_url("")))
        http = discord.http.HTTPClient(loop, http_trace=request_timeouts())

        async def send(size, kbits, silence):
            line.kbits, line.silence = kbits, silence
            file = discord.File(BytesIO(bytes(size)), "game.gif")
            with handle_message_parameters(file=file) as parameters:
                return await http.send_message(1, params=parameters)

        await http.static_login("made.up.token")
        yield send
        await http.close()


@pytest.mark.parametrize(
    ("size", "kbits"),
    [(6_000_000, 1000), (6_000_000, 64), (UPLOAD_LIMIT, 100), (300_000, 64)],
)
async def test_a_slow_upload_leaves_discord_its_whole_time_to_answer(upload, size, kbits):
    assert await upload(size, kbits, silence=REQUEST_TIMEOUT_S - 1) > size


@pytest.mark.parametrize(("size", "silence"), [(1000, REQUEST_TIMEOUT_S + 1), (300_000, 60)])
async def test_an_upload_that_is_not_answered_is_still_given_up(upload, size, silence):
    with pytest.raises(TimeoutError):
        await upload(size, 10_000, silence)

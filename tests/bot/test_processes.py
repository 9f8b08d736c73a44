"""`trackside run` against a stand-in for Discord, and `trackside demo`, as real processes."""

import asyncio
import json
import os
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE

import pytest
from aiohttp import ClientSession, WSMsgType, web

from trackside.bot.chat.demo import run_demo
from trackside.bot.chat.hosting import host
from trackside.bot.settings import Settings
from trackside.engine.refusal import Refusal

TOKEN = "made.up.token"
USER = {"id": "42", "username": "trackside", "discriminator": "0", "avatar": None}
APPLICATION = {
    **{"id": "42", "name": "trackside", "description": "", "icon": None, "verify_key": ""},
    **{"bot_public": False, "bot_require_code_grant": False, "owner": USER},
}
PATIENCE = 120  # only so that a broken test ends


class StandIn:
    """Just enough of Discord to log in to, on loopback."""

    def __init__(self):
        self.identified = asyncio.get_running_loop().create_future()
        self.commands = []
        self.close_code = None

    async def api(self, request):
        status, body = 200, []
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            status, body = 401, {"message": "401: Unauthorized", "code": 0}
        elif request.method == "PUT":
            self.commands = await request.json()
        else:
            body = APPLICATION if "applications" in request.path else USER
        return web.Response(
            status=status, body=json.dumps(body).encode(), content_type="application/json"
        )

    async def gateway(self, request):
        line = web.WebSocketResponse()
        await line.prepare(request)
        await line.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in line:
            if frame.type is WSMsgType.TEXT and frame.json()["op"] == 2:
                self.identified.set_result(frame.json()["d"])
                if self.close_code:
                    await line.close(code=self.close_code)
        return line


@pytest.fixture
async def stand_in(monkeypatch):
    stand_in, app = StandIn(), web.Application()
    app.router.add_route("*", "/api/v10/{rest:.*}", stand_in.api)
    app.router.add_get("/gateway", stand_in.gateway)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    address = f"127.0.0.1:{runner.addresses[0][1]}"
    monkeypatch.setenv("TRACKSIDE_API_BASE", f"http://{address}/api/v10")
    monkeypatch.setenv("TRACKSIDE_GATEWAY_URL", f"ws://{address}/gateway")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    yield stand_in
    await runner.cleanup()


@asynccontextmanager
async def trackside(*arguments):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "trackside", *arguments, stdout=PIPE, stderr=PIPE
    )
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


def names_in(folder):
    return [file.name for file in Path(folder).iterdir()]


async def ending(process, code):
    """All that it printed, which holds no traceback and no token."""
    printed = b"".join(await process.communicate()).decode()
    assert process.returncode == code, printed
    assert "Traceback" not in printed
    assert "made.up" not in printed
    return printed


@pytest.mark.parametrize(
    ("token", "close_code", "cause"),
    [("", None, "is not set"), ("made.up.wrong", None, "rejected"), (TOKEN, 4004, "rejected")],
)
async def test_run_without_a_good_token_says_how_to_get_one(
    stand_in, monkeypatch, token, close_code, cause
):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    stand_in.close_code = close_code
    async with trackside("run") as process:
        printed = await ending(process, 1)

    assert cause in printed
    assert "Reset Token" in printed


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
async def test_run_connects_prints_the_invite_and_stops_cleanly(stand_in, monkeypatch):
    monkeypatch.setenv("TRACKSIDE_DB", "data/games.db")
    async with trackside("run") as process:
        identity = await stand_in.identified
        process.terminate()
        printed = await ending(process, 0)

    assert re.search(r"client_id=42\S*permissions=2252109051448320", printed)
    assert identity["intents"] == 1
    assert {"new", "play"} <= {command["name"] for command in stand_in.commands}
    assert names_in("data") == ["games.db"]


@pytest.fixture
def refusal_of_run(stand_in, catalog, monkeypatch):
    """Runs in this process, and afterwards undoes the pointing of discord.py at the stand-in."""
    monkeypatch.setattr("discord.http.Route.BASE", None)
    monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", None)

    async def run(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        with pytest.raises(Refusal) as refused:
            await host(Settings.load(), catalog)
        return str(refused.value)

    return run


async def test_run_names_a_mangled_token(refusal_of_run):
    assert "holds spaces" in await refusal_of_run(DISCORD_TOKEN="made up")


async def test_run_names_a_database_that_it_cannot_open(refusal_of_run):
    assert "Set TRACKSIDE_DB" in await refusal_of_run(TRACKSIDE_DB=str(Path.cwd()))


async def test_run_says_when_nobody_answers(refusal_of_run):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        base = f"http://127.0.0.1:{deaf.getsockname()[1]}/api/v10"
        assert "Could not connect" in await refusal_of_run(TRACKSIDE_API_BASE=base)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
async def test_the_demo_serves_its_pages_on_loopback_until_ctrl_c(tmp_path, catalog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Refusal, match=f"cannot listen on port {port}"):
            await run_demo(catalog, port, open_browser=False)

    async with trackside("demo", "--no-browser") as process:
        printed = (await process.stdout.readuntil(b"Ctrl-C")).decode()
        page, inbox = re.findall(r"http://127\.0\.0\.1:\S+", printed)
        async with ClientSession() as http:
            script = await http.get(page.partition("#")[0] + "app.js")
            assert "following" in await script.text()
            assert "DMs to Traveller" in await (await http.get(inbox)).text()

        process.send_signal(signal.SIGINT)
        await ending(process, 0)
    assert names_in(tmp_path) == []

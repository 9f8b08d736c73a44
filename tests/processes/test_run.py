"""`trackside run` against a stand-in for Discord, and `trackside demo`, as real processes."""

import os
import re
import signal
import socket
from pathlib import Path
from unittest.mock import Mock

import pytest
from aiohttp import ClientSession

from tests.support.certificates import untrusted_api
from tests.support.standin import TOKEN, begin, play_suggested, to_move
from trackside.app import host
from trackside.demo.server import run_demo
from trackside.engine.refusal import Refusal
from trackside.settings import Settings

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="sends signals"),
    pytest.mark.usefixtures("forked_processes"),
]


def names_in(folder):
    return [file.name for file in Path(folder).iterdir()]


async def ending(process, code):
    """All that it printed, which holds no traceback and no token."""
    assert await process.wait() == code, process.log
    assert "Traceback" not in process.log
    assert "made.up" not in process.log
    return process.log


@pytest.mark.parametrize(
    ("token", "close_code", "cause"),
    [("", None, "is not set"), ("made.up.wrong", None, "rejected"), (TOKEN, 4004, "rejected")],
)
async def test_run_without_a_good_token_says_how_to_get_one(stand_in, token, close_code, cause):
    stand_in.gateway.close_code = close_code
    printed = await ending(await stand_in.launch("run", DISCORD_TOKEN=token), 1)

    assert cause in printed
    assert "Reset Token" in printed


@pytest.mark.new_interpreter
async def test_run_connects_prints_the_invite_and_stops_cleanly(stand_in):
    bot = await stand_in.start_bot(TRACKSIDE_DB="data/games.db")
    await bot.terminate()
    printed = await ending(bot, 0)

    assert re.search(rf"client_id={stand_in.bot.id}\S*permissions=2252109051448320", printed)
    assert [identity["intents"] for identity in stand_in.gateway.identifies] == [1]
    assert {"new", "play"} <= {command["name"] for command in stand_in.commands}
    assert set(names_in("data")) - {"games.db-lock", "games.db-logins"} == {"games.db"}


@pytest.mark.real_pictures
async def test_a_game_is_played_in_a_thread_by_clicks_and_commands(stand_in):
    bot = await stand_in.start_bot()
    thread, ann, bob = stand_in.add_thread("side"), stand_in.person("ann"), stand_in.person("bob")
    board = await begin(thread, ann, bob, computers=1)
    (first,) = to_move(thread)

    draft = await first.click(board, "Play")
    assert "You played" in (await first.click(draft, "Confirm")).content
    await bot.until(lambda: to_move(thread) not in ([], [first]))
    stand_in.gateway.drop()
    board = await play_suggested(thread)

    assert draft.ephemeral
    assert board.pinged == [first.id]
    assert board.file("board.png").content.startswith(b"\x89PNG")
    assert (len(stand_in.gateway.identifies), stand_in.gateway.resumes) == (1, 1)
    await bot.until(lambda: ann.dm.messages and bob.dm.messages)


@pytest.fixture
def refusal_of_run(stand_in, catalog, monkeypatch):
    """Runs in this process, and afterwards undoes the pointing of discord.py at the stand-in."""
    monkeypatch.setattr("discord.http.Route.BASE", None)
    monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", None)

    async def run(**settings):
        for name, value in (stand_in.settings | settings).items():
            monkeypatch.setenv(name, value)
        with pytest.raises(Refusal) as refused:
            await host(Settings.load(), catalog)
        return str(refused.value)

    return run


async def test_run_names_a_mangled_token(refusal_of_run):
    assert "holds spaces" in await refusal_of_run(DISCORD_TOKEN="made up")


async def test_run_names_a_database_that_it_cannot_open(refusal_of_run):
    assert "Set TRACKSIDE_DB" in await refusal_of_run(TRACKSIDE_DB=str(Path.cwd()))


async def test_run_says_when_nobody_answers(refusal_of_run, monkeypatch):
    monkeypatch.setattr("trackside.bot.gateway.retries._FIRST_PAUSE_S", 0.001)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        base = f"http://127.0.0.1:{deaf.getsockname()[1]}/api/v10"
        assert "Could not connect" in await refusal_of_run(TRACKSIDE_API_BASE=base)


@pytest.mark.parametrize(
    ("system", "remedy"),
    [("darwin", "Install Certificates"), ("linux", "ca-certificates"), ("win32", "Edge")],
)
async def test_run_names_a_missing_root_certificate_at_once(
    refusal_of_run, monkeypatch, caplog, system, remedy
):
    monkeypatch.setattr("trackside.bot.gateway.connection.sys", Mock(platform=system))
    async with untrusted_api() as base:
        refusal = await refusal_of_run(TRACKSIDE_API_BASE=base)

    assert "no root certificate" in refusal
    assert remedy in refusal
    assert "network" not in refusal
    assert "Trying again" not in caplog.text


async def test_run_names_a_sqlite_that_is_too_old(refusal_of_run, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 29, 0))
    assert "needs 3.30 or later" in await refusal_of_run()
    assert names_in(".") == []


@pytest.mark.new_interpreter
@pytest.mark.parametrize("game", [("--dm", "paris"), ("--practice",)], ids=" ".join)
async def test_the_demo_can_be_played_from_the_dms(stand_in, catalog, game):
    with pytest.raises(Refusal, match="no map"):
        await run_demo(catalog, 0, open_browser=False, dm_map="atlantis")
    with pytest.raises(Refusal, match="a game of their own"):
        await run_demo(catalog, 0, open_browser=False, dm_map="paris", practice=True)

    demo = await stand_in.launch("demo", "--no-browser", *game, DISCORD_TOKEN="")
    await demo.prints("Ctrl-C")
    page, *_ = re.findall(r"http://127\.0\.0\.1:\S+", demo.log)
    async with ClientSession() as http:
        assert (await http.get(page)).ok
    demo.send(signal.SIGINT)
    await ending(demo, 0)


async def test_the_demo_serves_its_pages_on_loopback_until_ctrl_c(stand_in, tmp_path, catalog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Refusal, match=f"cannot listen on port {port}"):
            await run_demo(catalog, port, open_browser=False)

    demo = await stand_in.launch("demo", "--no-browser", DISCORD_TOKEN="")
    await demo.prints("Ctrl-C")
    page, inbox, board = re.findall(r"http://127\.0\.0\.1:\S+", demo.log)
    async with ClientSession() as http:
        script = await http.get(page.partition("#")[0] + "app.js")
        assert "following" in await script.text()
        assert "DMs to Traveller" in await (await http.get(inbox)).text()
        assert "This is trackside" in await (await http.get(board)).text()

    demo.send(signal.SIGINT)
    await ending(demo, 0)
    assert names_in(tmp_path) == []

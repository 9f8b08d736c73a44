"""What a host does with the real process: watch it, back it up, stop it and restore it."""

import asyncio
import json
import logging
import os
import shutil
import signal
import socket
import sys
import time
from itertools import chain
from pathlib import Path

import pytest
from aiohttp import ClientSession
from prometheus_client.parser import text_string_to_metric_families
from pydantic import SecretStr

from tests.support.files import contents, dump, files_limited_to, sql
from tests.support.standin import TIMEOUT_S, TOKEN, begin, play_suggested, to_move
from trackside.bot.gateway.login_budget import FREE
from trackside.bot.gateway.login_ledger import LoginLedger
from trackside.cli.logs import RedactingFormatter
from trackside.engine.refusal import Refusal
from trackside.ops.metrics import Monitor
from trackside.settings import Settings
from trackside.tables.store.backups import restore
from trackside.tables.store.store import Store

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="sends signals"),
    pytest.mark.usefixtures("forked_processes"),
]

DATABASE = Path("trackside.db")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


async def get(port, path):
    async with ClientSession() as http, http.get(f"http://127.0.0.1:{port}{path}") as reply:
        return reply.status, await reply.text()


async def output(stand_in, *arguments, code=0, **settings):
    process = await stand_in.launch(*arguments, **settings)
    assert await process.wait() == code, process.log
    assert "Traceback" not in process.log
    return process.log


async def game_under_way(stand_in, bot):
    people = stand_in.person("ann"), stand_in.person("bob")
    await begin(stand_in.channel, *people, map="america")
    await play_suggested(stand_in.channel)
    await bot.until(lambda: not sql(DATABASE, "SELECT 1 FROM outbox"))
    return people


async def test_a_running_bot_is_backed_up_killed_and_restored(stand_in):
    bot = await stand_in.start_bot()
    await game_under_way(stand_in, bot)
    (waiting,) = to_move(stand_in.channel)

    assert "Another trackside is running" in await output(stand_in, "run", code=1)
    assert "checked" in await output(stand_in, "backup", "backups/monday.db")
    with pytest.raises(Refusal, match="Another trackside is running"):
        restore(DATABASE, Path("backups/monday.db"))
    assert json.loads(await output(stand_in, "doctor", "--json"))["ok"]
    assert len(stand_in.gateway.identifies) == 1
    await play_suggested(stand_in.channel)
    await bot.until(lambda: not sql(DATABASE, "SELECT 1 FROM outbox"))
    await bot.kill()

    # Copied in by hand, the backup would have the killed bot's -wal written over it.
    shutil.copy(DATABASE, "as it was")
    shutil.copy("backups/monday.db", DATABASE)
    with pytest.raises(Refusal, match=r"-wal is left from another database.*trackside restore"):
        await Store.open(DATABASE)
    shutil.copy("as it was", DATABASE)

    assert "trackside.replaced.db" in await output(stand_in, "restore", "backups/monday.db")
    assert dump(DATABASE) == dump("backups/monday.db")
    assert sql("trackside.replaced.db", "SELECT count(*) FROM moves") == [(2,)]
    await stand_in.start_bot(TRACKSIDE_PRIVACY_URL="https://example.org/privacy")
    assert "https://example.org/privacy" in (await waiting.slash(stand_in.channel, "help")).content
    assert "You played" in (await waiting.slash(stand_in.channel, "play", move="hub I6")).content
    assert len(LoginLedger(DATABASE).today(time.time())) == 2


async def test_a_bot_is_watched_through_a_full_disk_and_logs_no_secret(stand_in):
    port, channel = free_port(), stand_in.channel
    bot = await stand_in.start_bot(TRACKSIDE_LOG_LEVEL="debug", TRACKSIDE_METRICS_PORT=port)
    ann, _ = await game_under_way(stand_in, bot)
    (who,) = to_move(channel)

    with files_limited_to(0, bot.pid):
        assert "disk is full" in (await who.slash(channel, "play", move="hub I6")).content
    await bot.prints("Check its disk for free space")
    assert "You played" in (await who.slash(channel, "play", move="hub I6")).content
    stand_in.faults.reset("PATCH", "/webhooks/*")
    ann.slash(channel, "hand")
    await bot.prints("Could not answer")

    await bot.prints("Ready")
    await bot.until(lambda: not sql(DATABASE, "SELECT 1 FROM outbox"))
    status, text = await get(port, "/health")
    assert (status, json.loads(text)["ok"]) == (200, True)
    samples = [
        sample
        for family in text_string_to_metric_families((await get(port, "/metrics"))[1])
        for sample in family.samples
    ]
    figures = {"_".join([each.name, *each.labels.values()]): each.value for each in samples}
    expected = {"gateway_up": 1, "open_games": 1, "open_lobbies": 0, "moves_stored": 2}
    expected |= {"letters_owed": 0, "servers": 1}
    assert {name: figures[f"trackside_{name}"] for name in expected} == expected
    assert figures["trackside_logged_total_error"] == bot.log.count(" ERROR ") > 0
    assert figures["trackside_loop_lag_seconds"] > 0
    assert figures["process_resident_memory_bytes"] > 10**7
    assert {label for each in samples for label in each.labels} == {"level"}
    assert f"on 127.0.0.1, port {port}" in bot.log

    stand_in.gateway.open.clear()
    stand_in.gateway.drop()
    while (await get(port, "/health"))[0] != 503:
        assert bot.returncode is None
    bot.send(signal.SIGINT)
    assert await bot.wait() == 0
    assert "Stopped." in bot.log

    ((snapshot,),) = sql(DATABASE, "SELECT snapshot FROM tables")
    state = json.loads(snapshot)
    interactions = {call.path.split("/")[3] for call in stand_in.calls if "hooks" in call.path}
    secrets = [TOKEN, str(state["seed"]), *interactions, *chain(*state["deals"][0])]
    assert len(secrets) > 15
    assert "DEBUG" in bot.log
    assert "application_command 'play'" in bot.log
    assert [secret for secret in secrets if secret in bot.log] == []


def with_closing(body, timeout):
    """`trackside`, with a bot whose `close` begins so."""
    program = f"""
import asyncio, pathlib, time
from trackside import app
from trackside.bot import client
from trackside.cli import main
close = client.DiscordBot.close
async def slow_close(bot):
    print("closing", flush=True)
    {body}
    await close(bot)
    print("closed", flush=True)
client.DiscordBot.close = slow_close
app.SHUTDOWN_TIMEOUT_S = {timeout}
main()
"""
    return sys.executable, "-c", program


async def test_sigterm_waits_for_the_bot_to_finish_however_often_it_comes(stand_in):
    held = "while not pathlib.Path('go').exists(): await asyncio.sleep(0.01)"
    bot = await stand_in.start_bot(command=with_closing(held, TIMEOUT_S))
    bot.send(signal.SIGTERM)
    await bot.prints("closing")
    bot.send(signal.SIGTERM)
    await bot.until(lambda: bot.log.count("Finishing what is in hand") == 2)
    await asyncio.to_thread(Path("go").touch)

    assert await bot.wait() == 0
    assert "closed" in bot.log
    assert "trackside.db-wal" not in contents()


async def test_sigterm_does_not_wait_for_ever(stand_in):
    stuck = "await asyncio.to_thread(time.sleep, 999)"
    bot = await stand_in.start_bot(command=with_closing(stuck, 1))

    assert await bot.terminate() == 0
    assert "was not finished in 1 s" in bot.log


async def test_a_session_that_is_lost_too_often_is_not_begun_again_at_once(stand_in):
    stand_in.gateway.logins_elsewhere = FREE - 1
    bot = await stand_in.start_bot()
    stand_in.gateway.invalidate()

    await bot.prints("Waiting 173 s before logging in")
    assert len(stand_in.gateway.identifies) == 1
    assert await bot.terminate() == 0
    assert "Traceback" not in bot.log


async def test_the_monitor_is_off_by_default_and_names_a_port_that_is_taken(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("aiohttp.web.TCPSite", lambda *_: pytest.fail("It opened a port."))
        await Monitor(Settings(), lambda: None).__aenter__()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = Settings(trackside_metrics_port=taken.getsockname()[1])
        with pytest.raises(Refusal, match=r"127\.0\.0\.1.*TRACKSIDE_METRICS_PORT"):
            await Monitor(settings, lambda: None).__aenter__()


@pytest.mark.parametrize(
    ("logged", "kept"),
    [
        (f"Authorization: Bot {TOKEN}", "Authorization"),
        ("PATCH http://127.0.0.1/api/webhooks/42/made.up/messages/@original", "/messages/"),
        ("url='http://127.0.0.1/api/interactions/42/made.up/callback'", "/callback"),
        ("Cannot reach http://me:made.up@127.0.0.1/api", "@127.0.0.1"),
        ("future: <Task finished coro=<play()> exception=KeyError('made.up')>", "KeyError"),
    ],
)
def test_what_a_library_logs_is_stripped_of_secrets(logged, kept):
    hand = ["made.up"]
    try:
        raise RuntimeError(hand) from LookupError(hand)
    except RuntimeError:
        record = logging.makeLogRecord({"msg": logged, "exc_info": sys.exc_info()})
    line = RedactingFormatter(SecretStr(TOKEN)).format(record)

    assert "made.up" not in line
    assert kept in line
    assert "LookupError" in line


async def test_help_links_to_the_hosts_privacy_policy(stand_in):
    await stand_in.start_bot(TRACKSIDE_PRIVACY_URL="https://example.org/privacy")
    answer = await stand_in.person("ann").slash(stand_in.channel, "help")
    assert "(<https://example.org/privacy>)" in answer.content

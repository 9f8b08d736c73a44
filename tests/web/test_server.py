"""The server's headers, files and limits, and what it makes of bad input and of its own faults."""

import asyncio
import json
import logging
import re
import socket
from contextlib import asynccontextmanager, suppress
from random import Random
from threading import Event

import pytest
from yarl import URL

from tests.fuzz.mutations import ODD_VALUES, ODD_WORDS
from tests.support.host import ANN, BOB, CAT, MANAGER
from tests.support.live_board import LOOPBACK
from tests.support.waiting import TIMEOUT_S, until
from trackside.renderer import palette
from trackside.web import api, feed, limits, server, stream

HIDDEN = "a hidden card"


@pytest.fixture
async def page(host, site):
    """That of the player who is to move."""
    first, _ = await host.begin(ANN, BOB)
    return await site.page(first)


@pytest.fixture
def handlers(monkeypatch):
    """Gives the server's ends of its connections. Their buffers in the kernel are small."""
    transports, made = [], server._Gate.connection_made

    def note(gate, transport):
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        transports.append(transport)
        made(gate, transport)

    monkeypatch.setattr(server._Gate, "connection_made", note)
    return transports


@asynccontextmanager
async def connection(site, sent=b""):
    """A socket that reads only when it is asked to."""
    with socket.socket() as sock:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        sock.setblocking(False)
        await asyncio.get_running_loop().sock_connect(sock, (LOOPBACK, site.port))
        await asyncio.get_running_loop().sock_sendall(sock, sent)
        yield sock


async def received(sock):
    with suppress(ConnectionError):
        return await asyncio.wait_for(asyncio.get_running_loop().sock_recv(sock, 4096), TIMEOUT_S)
    return b""


def is_closed(transport):
    return transport.get_extra_info("socket").fileno() < 0


async def eventually(ask, wanted=None):
    async with asyncio.timeout(TIMEOUT_S):
        while (await ask()).rule != wanted:
            pass


async def test_every_answer_has_the_policy_and_no_cookie_and_private_ones_are_not_kept(site, page):
    kept = {"/static/main.js": "no-cache", "/tables/1/": "no-cache", "/": "no-store"}
    kept |= {"/fonts/PlayfairDisplaySC-Bold.ttf": "max-age=2592000", "/fonts/no": "no-store"}
    answers = [(await site.session.get(site.url + path), how) for path, how in kept.items()]
    private = await page.events(), await page.ask("step"), await page.send("step", "{")
    for answer, caching in (*answers, *((each, "no-store") for each in private)):
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert not re.search(r"unsafe|\*|http", policy)
        assert answer.headers["Cache-Control"] == caching
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert not {"Set-Cookie", "Access-Control-Allow-Origin"} & {*answer.headers}


@pytest.mark.parametrize("folder", ["static", "fonts"])
async def test_no_file_outside_the_two_folders_is_served(site, folder):
    assert (server.STATIC / "../__init__.py").exists()
    ups = "../", "%2e%2e/", "..%2f", "..%5c", "%252e%252e/", f"/{server.STATIC.parent}/", "%00"
    for path in (*(f"{up}__init__.py" for up in ups), "", ".", "a" * 300, "%ff"):
        async with site.session.get(URL(f"{site.url}/{folder}/{path}", encoded=True)) as got:
            assert got.status in (403, 404), path


def test_the_page_has_the_boards_colours():
    css = (server.STATIC / "style.css").read_text()
    for name in ("INK", "PAPER", "GOLD", "PANEL", "HINT"):
        colour = bytes(getattr(palette, name)).hex()
        assert re.findall(rf"--{name.lower()}: #(\w+)", css) == [colour]


async def test_a_body_has_a_limit(page):
    body = "{}".ljust(limits.MAX_BODY_BYTES)
    answer = await page.send("step", f"{body} ")
    assert (answer.status, answer.rule) == (413, "too-large")
    assert (await page.send("step", body)).rule is None


async def test_a_persons_rate_has_a_limit(site, page, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_S", 5)
    now = 0
    monkeypatch.setattr("trackside.web.access.time", type("Time", (), {"monotonic": lambda: now}))
    answers = [await page.ask("log") for _ in range(limits.REQUEST_BURST + 2)]
    assert {each.rule for each in answers[: limits.REQUEST_BURST - 1]} == {None}
    assert (answers[-1].status, answers[-1].rule) == (429, "too-fast")
    assert (await (await site.page(CAT)).ask("log")).rule is None
    now = 0.21
    assert [(await page.ask("log")).rule for _ in range(3)][::2] == [None, "too-fast"]


async def test_open_pages_have_limits(site, page, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", limits.MAX_PAGES_EACH + 1)
    tries = await asyncio.gather(*(page.events() for _ in range(limits.MAX_PAGES_EACH + 2)))
    own = [each for each in tries if not each.rule]
    assert [each.status for each in tries if each.rule] == [429, 429]
    other = await site.page(CAT)
    assert (await other.events()).rule is None
    assert (await other.events()).rule == "too-many-pages"
    own[0].close()
    await eventually(other.events)


async def test_connections_have_a_limit_even_if_they_come_at_once(
    site, page, handlers, monkeypatch
):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 3)
    sockets = [socket.create_connection((LOOPBACK, site.port)) for _ in range(10)]
    await until(lambda: len(handlers) == 10)
    assert sum(not each.is_closing() for each in handlers) == 3
    for each in sockets:
        each.close()
    await until(lambda: all(map(is_closed, handlers)))
    assert (await page.ask("log")).rule is None


async def test_waiting_jobs_have_a_limit_and_hold_up_no_move(host, page, monkeypatch):
    watching, go = await page.events(), Event()
    monkeypatch.setattr(api, "step_json", lambda *_: {"waited": go.wait(TIMEOUT_S)})
    asks = [asyncio.create_task(page.ask("step")) for _ in range(limits.MAX_WAITING_JOBS + 1)]
    try:
        answer = await next(asyncio.as_completed(asks))
        assert (answer.status, answer.rule) == (503, "busy")
        await host.play_easy()
        await watching.until(lambda now: now["table"]["scenes"] == 2)
    finally:
        go.set()
    assert sum(not each.rule for each in await asyncio.gather(*asks)) == limits.MAX_WAITING_JOBS
    assert (await page.ask("step")).rule is None


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHo"])
async def test_an_idle_connection_is_closed(site, monkeypatch, sent):
    monkeypatch.setattr(limits, "IDLE_TIMEOUT_S", 0.05)
    await site.start()
    async with connection(site, sent) as sock:
        assert await received(sock) == b""


async def test_a_body_that_does_not_arrive_is_refused(site, page, monkeypatch):
    monkeypatch.setattr(limits, "IO_TIMEOUT_S", 0.2)
    async with connection(site, page.raw("step", "{}")[:-1]) as sock:
        assert (await received(sock)).startswith(b"HTTP/1.1 408")


@pytest.mark.real_pictures
@pytest.mark.parametrize("asked", ["events", "scene", "font"])
async def test_a_stalled_reader_is_cut_off(site, page, handlers, monkeypatch, asked):
    monkeypatch.setattr(limits, "IO_TIMEOUT_S", 0.2)
    watcher = await site.page(CAT)
    font = b"GET /fonts/FiraSansCondensed-SemiBold.ttf HTTP/1.1\r\nHost: a\r\n\r\n"
    sent = {"events": watcher.raw(), "scene": watcher.raw("scene", "{}"), "font": font}[asked]
    async with connection(site, sent):
        await until(lambda: handlers and is_closed(handlers[0]))
    monkeypatch.setattr(limits, "IO_TIMEOUT_S", TIMEOUT_S)
    assert (await page.ask("log")).rule is None


@pytest.mark.real_pictures
async def test_a_stalled_reader_holds_up_nobody_and_is_queued_nothing(
    host, site, page, handlers, monkeypatch
):
    monkeypatch.setattr(limits, "IO_TIMEOUT_S", TIMEOUT_S)
    watcher = await site.page(CAT)
    async with connection(site, watcher.raw()):
        held = await until(lambda: handlers and handlers[0].get_write_buffer_size())
        other = await watcher.events()
        for played in range(1, 5):
            await host.play_easy()
            await other.until(lambda now, played=played: now["table"]["scenes"] > played)
        assert 0 < handlers[0].get_write_buffer_size() <= held
        await site.stop()
        await until(lambda: is_closed(handlers[0]))


@pytest.mark.parametrize("map_id", ["america", "new-york"])
async def test_no_spoilt_body_is_a_fault(host, site, map_id):
    chance, statuses = Random(1), set()
    pages = [await site.page(who) for who in await host.begin(ANN, BOB, map=map_id)]
    for body in (b"", b"{", b"[]", b"null", b"\xff", b"[" * 4000, b'{"text": "\\ud800"}'):
        assert (await pages[0].send("step", body)).rule == "bad-request"
    for _ in range(4):
        for page in pages:
            step = await page.get("step")
            texts = ["", *(each["text"] for each in step["targets"] + step["proposals"])]
            sound = {"version": step["version"], "decision": step["decision"]}
            sound |= {"stamp": (step["plan"] and step["plan"]["stamp"]) or 0}
            for verb in ("step",) * 4 + ("scene", "log", "confirm", "plan", "continue", "unplan"):
                text = chance.choice(texts)
                at = chance.randint(0, len(text))
                body = sound | {"text": text[:at] + chance.choice(ODD_WORDS) + text[at:]}
                if chance.random() < 0.3:
                    body[chance.choice([*api.Body.model_fields])] = chance.choice(ODD_VALUES)
                elif chance.random() < 0.4:
                    body |= {"text": text, "tap": chance.choices((-1e5, -1, 0, 600, 1e5), k=2)}
                statuses.add((await page.send(verb, json.dumps(body))).status)
        await host.tables.settle()
        for _ in range(5):
            await host.play_easy()
    assert statuses == {200, 400}
    for odd in ("NaN", "Infinity", "1e999"):
        assert (await pages[0].send("step", f'{{"tap": [{odd}, 0]}}')).rule == "bad-request"


def broken(*_):
    raise KeyError(HIDDEN)


def take_errors(caplog):
    errors = [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR]
    caplog.clear()
    assert HIDDEN not in "".join(errors)
    return len(errors)


async def test_a_fault_in_drawing_ends_only_the_pages_that_need_it(
    host, site, page, monkeypatch, caplog
):
    watcher = await site.page(CAT)
    playing, watching = await page.events(), await watcher.events()
    with monkeypatch.context() as patch:
        patch.setattr(feed, "_picture", broken)
        await host.play_easy()
        await playing.until(lambda now: now["table"]["scenes"] == 2)
        await until(lambda: watching.ended)
        assert [(await watcher.events()).rule for _ in range(3)] == ["fault"] * 3
    assert take_errors(caplog) == 1
    assert (await watcher.events()).latest["table"]["scenes"] == 2
    assert not playing.ended


@pytest.mark.parametrize("place", ["api.step_json", "feed.table_json"])
async def test_a_fault_in_a_handler_is_told_and_stops_nothing_else(
    host, page, monkeypatch, caplog, place
):
    ask = page.events if "feed" in place else lambda: page.ask("step")
    with monkeypatch.context() as patch:
        patch.setattr(f"trackside.web.{place}", broken)
        assert ((answer := await ask()).status, answer.rule) == (500, "fault")
        assert "hidden" not in answer.why
        await host.play_easy()
    assert take_errors(caplog) == 1
    assert (await ask()).rule is None


async def test_a_fault_in_asking_discord_admits_nobody(site, page, caplog):
    site.sees[MANAGER.user_id] = failed = asyncio.Future()
    failed.set_exception(KeyError(HIDDEN))
    assert (await (await site.page(MANAGER)).events()).rule == "no-connection"
    assert take_errors(caplog) == 1


async def test_stopping_ends_the_streams_without_waiting_for_a_heartbeat(site, page, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_S", 10 * TIMEOUT_S)
    monkeypatch.setattr(server, "_SHUTDOWN_TIMEOUT_S", 10 * TIMEOUT_S)
    await site.start()
    watching = await page.events()
    await asyncio.wait_for(site.stop(), TIMEOUT_S)
    await until(lambda: watching.ended)

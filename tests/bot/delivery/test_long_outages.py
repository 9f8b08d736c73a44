"""Faults that last for days, on a clock that the tests move."""

import asyncio
from bisect import bisect_right
from collections import Counter
from itertools import pairwise
from unittest.mock import AsyncMock

import pytest

from tests.support.clock import DAY, HOUR, MINUTE, ManualClock
from trackside.bot.views import posts as screens
from trackside.tables.model.rows import Address, Parked
from trackside.tables.runtime.computers import Computers
from trackside.tables.runtime.parking import Parking
from trackside.tables.store.faults import FULL
from trackside.tables.store.store import Store


def said(server, words):
    return any(words in post.content for post in server.posts)


async def test_a_parked_post_is_tried_ever_less_often_and_nobody_runs_out_of_time(server):
    await server.begin(server.ann, server.bob, map="america", pace="daily")
    server.fail_posts(status=403, code=50013, times=None)
    await server.play("hub omaha")
    earlier = len(server.attempts())
    await server.wait(HOUR)
    assert len(server.attempts()) - earlier == 10
    await server.wait(3 * DAY)
    assert len(server.attempts()) - earlier == 24

    server.env.backend.faults.clear()
    await server.wait(6 * HOUR)
    assert said(server, "(Omaha)")
    await server.wait(11 * HOUR)
    assert len(server.moves()) == 1
    await server.wait(DAY)
    assert said(server, "ran out of time")


async def test_no_clock_runs_while_the_gateway_is_down(server):
    await server.begin(server.ann, server.bob, map="america", pace="live")

    async def hear(*events):
        for event in events:
            server.bot.dispatch(event, 0)
            await asyncio.sleep(0)

    await server.wait(9 * MINUTE)
    # discord.py says that a shard is ready seconds after it connects, even if it has dropped since.
    await hear("shard_disconnect", "shard_connect", "shard_disconnect", "shard_ready")
    await server.wait(DAY)
    await hear("shard_resumed")
    await server.wait(MINUTE - 2)
    assert not server.moves()
    await server.wait(3)
    assert said(server, "ran out of time")


async def test_nobody_runs_out_of_time_while_their_server_is_without_the_bot(server):
    await server.begin(server.ann, server.bob, map="america", pace="live")
    await server.wait(9 * MINUTE)
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    await server.env.settle()
    await server.wait(HOUR)

    assert not server.moves()


async def test_a_computer_that_keeps_failing_is_logged_once_and_moves_once_it_can(
    server, monkeypatch
):
    await server.begin(server.ann, computers=1, map="america")
    tries, before = [], len(server.moves())

    async def broken(*_):
        tries.append(server.clock.now())
        raise KeyError

    with monkeypatch.context() as patch:
        patch.setattr(Computers, "step", broken)
        await server.play_suggested()
        await server.wait(20 * MINUTE)
    pauses = [later - earlier for earlier, later in pairwise(tries)]
    assert pauses[-5:] == [64, 128, 256, 300, 300]

    await server.wait(5 * MINUTE)
    assert len(server.moves()) > before + 1
    server.expected_errors = ["Work for 1 failed, and will be tried again."]


@pytest.mark.parametrize("failing", ["moves", "remove_letter"])
async def test_a_fault_of_the_database_neither_drops_a_letter_nor_doubles_it(
    server, monkeypatch, failing
):
    await server.begin(server.ann, server.bob, map="america")
    manager = server.manager()
    question, posts = await server.slash(manager, "end"), len(server.posts)

    async def fail(*_):
        raise FULL.for_player()

    with monkeypatch.context() as patch:
        patch.setattr(Store, failing, fail)
        await server.click(manager, question, "End the game")
        await server.wait(HOUR)
        assert server.sql("SELECT 1 FROM outbox")
    await server.wait(5 * MINUTE)

    assert len(server.posts) == posts + 1
    assert await server.record()
    assert not server.sql("SELECT 1 FROM outbox")


async def test_a_table_that_cannot_be_read_for_now_keeps_its_letters(server, monkeypatch):
    await server.begin(server.ann, server.bob, map="america")
    server.fail_posts(status=403, code=50013, times=None)
    posts = len(server.posts)
    await server.play_suggested()
    server.env.backend.faults.clear()

    with monkeypatch.context() as patch:
        patch.setattr(Store, "table", AsyncMock(side_effect=FULL.for_player()))
        await server.wait(HOUR)
        assert server.sql("SELECT 1 FROM outbox")
    await server.wait(HOUR)

    assert len(server.posts) == posts + 1
    assert not server.sql("SELECT 1 FROM outbox")


async def test_a_letter_that_can_never_be_made_holds_up_no_other(server, monkeypatch):
    await server.begin(server.ann, server.bob, map="america")
    mover, other = sorted((server.ann, server.bob), key=lambda who: who not in server.to_move())
    with monkeypatch.context() as patch:
        patch.setattr(screens, "post", lambda *_: {}["bug"])
        await server.slash(mover, "play", move="hub omaha")
    await server.slash(other, "play", move="hub dallas")

    assert "(Dallas)" in server.last_post.content
    server.expected_errors = ["Dropped a message of table 1."]


async def test_thousands_of_parked_channels_stay_far_from_a_ban_and_share_one_timer():
    clock, asked, tries, tried = ManualClock(), [], [], Counter()
    channels = [Address(False, number) for number in range(3000)]
    saved = {each: Parked(each, 1, clock.now() - DAY, clock.now() - DAY) for each in channels}

    async def refuse_all():
        while asked:
            parking.park(address := asked.pop(), 1)
            saved[address] = saved[address]._replace(tried_at=clock.now())
            tries.append(clock.now())
            tried[address] += 1
        assert len(clock.timers) == 1

    for _restart in range(10):
        parking = Parking(clock, asked.append)
        parking.restore(saved.values())
        for address in channels[:1000]:
            parking.hasten(address)
        for _event in range(120):
            for address in channels[-5:]:
                parking.wake(address)
            await clock.advance(1, refuse_all)
        parking.stop()

    in_ten_minutes = max(bisect_right(tries, at + 600) - n for n, at in enumerate(tries))
    assert 500 < in_ten_minutes < 700
    assert len(tried) > 300  # the chatty ones do not crowd the others out
    assert not clock.timers

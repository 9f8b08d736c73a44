"""Races and restarts, on the layer below Discord, where requests can truly overlap."""

import asyncio
from dataclasses import replace
from functools import partial

import pytest

from tests.support.host import ANN
from trackside.bot.views.news import news
from trackside.engine.refusal import Refusal
from trackside.tables.model.notices import Post
from trackside.tables.model.table import Change
from trackside.tables.runtime.delivery import Delivery
from trackside.tables.service import Tables

pytestmark = pytest.mark.quick


class Sender:
    def __init__(self):
        self.outcomes = []
        self.delivered = []
        self.stuck_channel = None

    async def deliver(self, envelope):
        if envelope.table.row.channel_id == self.stuck_channel:
            await asyncio.Event().wait()
        outcome = self.outcomes.pop(0) if self.outcomes else Delivery.DELIVERED
        if outcome is Delivery.DELIVERED:
            self.delivered.append(envelope)
        return outcome


@pytest.fixture
def sender():
    return Sender()


@pytest.fixture
async def tables(tmp_path, catalog, sender):
    tables = await Tables.open(tmp_path / "trackside.db", catalog, seeds=lambda: 1)
    tables.start_delivery(sender)
    yield tables
    await tables.close()


async def open_lobby(tables, caller=ANN):
    return await tables.open_table(caller, tables.catalog.find("america"), {})


async def begin_against_a_computer(tables):
    await open_lobby(tables)
    await tables.add_computer(1, ANN, "easy")
    await tables.start(1, ANN)
    await tables.settle()


async def race(requests):
    """How each of some simultaneous requests ended: `done`, or the rule that refused it."""
    results = await asyncio.gather(*requests, return_exceptions=True)
    assert all(isinstance(each, Change | Refusal) for each in results)
    return sorted("done" if isinstance(each, Change) else each.rule for each in results)


async def test_simultaneous_confirms_play_once_though_the_turn_comes_straight_back(tables):
    await begin_against_a_computer(tables)
    await tables.play(1, ANN, "hub E9")
    await tables.settle()
    table = await tables.load(1)
    before = (await tables.reviews.record(table)).moves
    drafts = ["E9-E8", "E9-E8", "E9-F8", "E9-F9", "E9-D8"] * 2
    confirms = [partial(tables.confirm, 1, ANN, draft, table.row.version) for draft in drafts]

    assert await race(each() for each in confirms) == ["done"] + ["stale"] * 9
    await tables.settle()
    assert await race([confirms[2]()]) == ["stale"]
    assert (await tables.reviews.record(await tables.load(1))).moves[len(before) : -1] == ["E9-E8"]


async def test_simultaneous_news_open_one_lobby(tables):
    callers = [replace(ANN, user_id=number) for number in range(1, 5)]
    outcomes = await race(open_lobby(tables, caller) for caller in callers)
    assert outcomes == ["channel-busy"] * 3 + ["done"]


async def test_simultaneous_joins_fill_the_table_and_no_more(tables):
    await open_lobby(tables)
    free = tables.catalog.find("america").info.max_players - 1
    callers = [replace(ANN, user_id=number) for number in range(1, free + 3)]
    outcomes = await race(tables.join(1, c) for c in callers)

    assert outcomes == ["done"] * free + ["table-full"] * 2
    assert len((await tables.load(1)).row.seats) == free + 1


async def test_pauses_between_tries_double_up_to_five_minutes(tables, sender, monkeypatch):
    pauses = []

    async def note(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", note)
    sender.outcomes = [Delivery.TRY_AGAIN] * 11
    await open_lobby(tables)
    await tables.settle()

    assert [each for each in pauses if each >= 1] == [1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
    assert len(sender.delivered) == 1


async def test_a_stop_in_mid_delivery_delays_no_other_channel_and_loses_nothing(
    tmp_path, tables, sender
):
    sender.stuck_channel = ANN.channel_id
    await open_lobby(tables)
    await open_lobby(tables, replace(ANN, channel_id=11))
    await asyncio.wait(tables._outbox.tasks.tasks, return_when=asyncio.FIRST_COMPLETED)
    await tables.close()

    sender.stuck_channel = None
    again = await Tables.open(tmp_path / "trackside.db", tables.catalog)
    await again.start_delivery(sender).resume()
    await again.settle()
    await again.close()
    assert [each.table.row.channel_id for each in sender.delivered] == [11, 10]


async def test_a_computer_that_was_to_move_at_a_stop_moves_after_it(tmp_path, tables, sender):
    await begin_against_a_computer(tables)
    await tables.play(1, ANN, "hub E9")
    await tables.close()
    sender.delivered.clear()

    again = await Tables.open(tmp_path / "trackside.db", tables.catalog)
    try:
        assert (await again.load(1)).row.computer_to_move is not None
        again.start_delivery(sender)
        await again.resume()
        await again.settle()
    finally:
        await again.close()
    (sent,) = [each for each in sender.delivered if isinstance(each.letter, Post)]
    post, lines = sent.letter, news(sent.table, sent.letter.lines)
    assert "placed a hub at E9" in lines[0]
    assert "Rocket" in lines[1]
    assert post.pings == (ANN.user_id,)


async def test_an_idle_game_holds_no_task_and_no_lock(tables):
    before = asyncio.all_tasks()
    await begin_against_a_computer(tables)

    assert asyncio.all_tasks() == before
    assert not tables._transactions._locks
    assert not tables.venues._locks

"""The tables as any front end sees them: verbs by table id, updates, venues and senders."""

import asyncio
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.clock import DAY, ManualClock
from tests.support.host import ANN, BOB, MANAGER
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import UserAction
from trackside.tables import venues
from trackside.tables.model.notices import Post
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Change
from trackside.tables.model.updates import GameEnded, TableChanged
from trackside.tables.runtime.delivery import Delivery
from trackside.tables.service import Tables
from trackside.tables.store.store import Store


class Sender:
    def __init__(self):
        self.sent = []

    async def deliver(self, envelope):
        self.sent.append(envelope.letter)
        return Delivery.DELIVERED


@pytest.fixture
async def tables(tmp_path, catalog):
    tables = await Tables.open(tmp_path / "trackside.db", catalog, lambda: 1, 1, ManualClock())
    await tables.resume()
    yield tables
    await tables.close()


async def begin(tables, host=ANN, pace="none"):
    """A game of two, and the caller who is to move."""
    table_id = (await tables.open_table(host, tables.catalog.find("america"), {}, pace)).row.id
    await tables.join(table_id, BOB)
    row = (await tables.start(table_id, host)).row
    return table_id, host if row.seats[row.waiting[0]].user_id == host.user_id else BOB


def test_every_game_is_played_to_its_end_without_discord(tmp_path, catalog):
    command = sys.executable, "-m", "tests.support.verbs", tmp_path / "trackside.db"
    root = Path(__file__).parents[2]
    found = json.loads(subprocess.run(command, cwd=root, capture_output=True, check=True).stdout)

    assert found["discord"] is False
    assert found["games"].keys() == {game.id for game in catalog.games}
    for game in found["games"].values():
        assert (game["status"], game["ends"]) == ("finished", 1)
        assert game["winners"]


async def test_a_subscriber_hears_of_each_stored_change_and_of_the_end(tables):
    table_id, mover = await begin(tables)
    heard = []
    unsubscribe = tables.subscribe(heard.append)

    await tables.play(table_id, mover, "hub E9")
    with pytest.raises(Refusal):
        await tables.play(table_id, mover, "hub E9")
    await tables.end(table_id, MANAGER, 2)
    unsubscribe()
    await tables.unwatch(table_id, ANN.user_id)

    assert [(type(each), each.table.row.status) for each in heard] == [
        (TableChanged, Status.PLAYING),
        (TableChanged, Status.ENDED),
        (GameEnded, Status.ENDED),
    ]
    assert heard[0].table.public_view() == (await tables.load(table_id)).public_view()


async def test_a_closed_lobby_is_no_ended_game(tables):
    heard = []
    tables.subscribe(heard.append)
    opened = await tables.open_table(ANN, tables.catalog.find("america"), {})
    await tables.leave(opened.row.id, ANN)
    assert [type(each) for each in heard] == [TableChanged, TableChanged]


async def test_a_failing_subscriber_fails_no_move_and_no_other_subscriber(tables, caplog):
    table_id, mover = await begin(tables)
    heard = []
    tables.subscribe(lambda _: {}["omaha"])
    tables.subscribe(heard.append)

    assert (await tables.play(table_id, mover, "hub E9")).move.move == "hub E9"
    assert len(heard) == 1
    assert "A listener to the tables failed" in caplog.text


async def test_a_player_moves_from_anywhere_but_a_manager_has_a_say_only_at_the_venue(tables):
    table_id, mover = await begin(tables)
    await tables.play(table_id, replace(mover, guild_id=0, channel_id=77), "hub E9")

    with pytest.raises(Refusal) as refused:
        await tables.end(table_id, replace(MANAGER, channel_id=11), 2)
    assert refused.value.rule == "not-host"
    assert (await tables.end(table_id, MANAGER, 2)).row.status is Status.ENDED


async def test_tables_in_dms_are_delivered_and_use_up_no_servers_room(tables, monkeypatch):
    monkeypatch.setattr(venues, "MAX_OPEN_TABLES", 1)
    tables.start_delivery(sender := Sender(), reaches=lambda guild_id: False)
    for channel_id in (20, 21):
        table_id, _ = await begin(tables, replace(ANN, guild_id=0, channel_id=channel_id))
    await tables.settle()

    row = (await tables.load(table_id)).row
    assert row.venue.is_dm
    assert tables.reaches(row)
    assert sum(isinstance(each, Post) for each in sender.sent) == 2


async def test_tables_outlive_their_sender_and_nobody_times_out_unheard(tables):
    tables.start_delivery(first := Sender())
    table_id, mover = await begin(tables, pace="daily")
    await tables.settle()
    await tables.stop_delivery()
    before = len(first.sent)

    await tables.play(table_id, mover, "hub E9")
    await tables.clock.advance(3 * DAY, tables.settle)
    await tables.start_delivery(second := Sender()).resume()
    await tables.settle()

    assert len(first.sent) == before
    assert [type(each) for each in second.sent] == [Post]
    assert [seat.missed for seat in (await tables.load(table_id)).row.seats] == [0, 0]


async def test_a_refusal_names_the_action_that_would_help(tables):
    table_id, mover = await begin(tables)
    await tables.pause(table_id, ANN)
    with pytest.raises(Refusal) as refused:
        await tables.play(table_id, mover, "hub E9")
    assert refused.value.actions == (UserAction.RESUME,)
    assert refused.value.remedy == "Any player can **Resume** it."


async def test_a_turn_through_discord_reads_its_table_once(server, mover, monkeypatch):
    reads, read = [], Store._newest_table

    async def counted(*given):
        reads.append(given)
        return await read(*given)

    monkeypatch.setattr(Store, "_newest_table", counted)
    await server.slash(mover, "play", move="hub E9")
    assert "placed a hub at E9" in server.last_post.content
    assert len(reads) == 1


async def test_a_running_game_has_no_record_to_give_away(tables):
    table_id, _ = await begin(tables)
    with pytest.raises(Refusal, match="not over"):
        await tables.record(await tables.load(table_id))


async def test_a_subscriber_hears_that_a_discarded_lobby_is_closed(tables):
    opened, heard = await tables.open_table(ANN, tables.catalog.find("america"), {}), []
    unsubscribe = tables.subscribe(heard.append)
    assert await tables.discard_unposted(opened.row.id)
    unsubscribe(), unsubscribe()
    assert [each.table.row.status for each in heard] == [Status.ENDED]


async def test_a_computers_turn_is_taken_up_after_a_request_was_cut_short(tables, monkeypatch):
    await tables.open_table(ANN, tables.catalog.find("america"), {})
    await tables.add_computer(1, ANN, "easy")
    await tables.start(1, ANN)
    await tables.settle()
    save = Store.save

    async def cancelled_once_stored(*given):
        await save(*given)
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(Store, "save", cancelled_once_stored)
        with pytest.raises(asyncio.CancelledError):
            await tables.play(1, ANN, "hub E9")
    assert (await tables.load(1)).row.computer_to_move is not None

    await tables.resume_computers()
    await tables.settle()
    assert (await tables.load(1)).row.computer_to_move is None


async def test_a_name_in_stored_text_is_erased_though_its_user_has_another_now(tables):
    table_id, _ = await begin(tables)
    text = "**ann** placed a hub."
    await tables._transactions.change_stored(
        table_id, lambda table: Change(replace(table.row, news=(text,)), (Post((text,)),))
    )
    renamed = replace(ANN, name="Annie")
    await tables.users.note_name(renamed)
    await tables.users.forget(renamed)
    await tables.start_delivery(sender := Sender()).resume()
    await tables.settle()

    lines = [line for each in sender.sent if isinstance(each, Post) for line in each.lines]
    assert [line for line in lines if isinstance(line, str)] == 2 * [
        "**A former player** placed a hub."
    ]


async def test_a_line_that_cannot_be_worded_costs_no_board_and_no_ping(server, mover, monkeypatch):
    monkeypatch.setattr(type((await server.table()).match.presenter), "tell", lambda *_: {}["bug"])
    await server.slash(mover, "play", move="hub E9")
    assert server.last_post.attachments
    assert server.to_move() not in ([], [mover])
    server.expected_errors = ["A line of news of table 1 is left out."]

"""Computers think in real worker processes, which are held up, broken and killed here."""

import asyncio
import json
import os
import pickle
import signal
import sys
from functools import partial
from random import Random

import pytest

from tests.support.jobs import Gate, buggy, running
from tests.support.tramways import town_document
from tests.support.trans_america import EAST, WEST
from trackside.engine.trans_america.model.moves import PlaceHub
from trackside.games.catalog import Catalog
from trackside.games.match_spec import MatchSpec
from trackside.support.workers.pool import Workers

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="sends signals"),
    pytest.mark.real_workers,
]

THINK = "trackside.tables.runtime.computers.think"
STOOD_IN = "At table 1, `easy` plays a turn for `normal`."


@pytest.fixture
def gate(server, tmp_path, monkeypatch):
    gate = Gate(tmp_path)
    monkeypatch.setattr(THINK, gate.think)
    server.do_not_wait_for_workers(monkeypatch)
    return gate


async def begin(server, **options):
    """Ann against `normal`, up to the computer's first move."""
    await server.begin(server.ann, computers=1, level="normal", map="america", **options)
    table = await server.table()
    if table.row.computer_to_move is None and not server.moves():
        await server.play("hub E9")


async def check_hub_is_placed(server, level):
    """The computer's one move so far is that level's, and it is Ann's turn."""
    await server.finish_work()
    table = await server.table()
    rules, seat = table.match.rules, 1 - table.find_seat(server.ann.id)
    state, _ = rules.start(1)
    if seat == 1:
        state = rules.apply(state, 0, PlaceHub("E9")).state
    view = rules.private_view(state, seat)
    expected = rules.write(rules.computer_move(level, view, Random(server.last_seed)))

    assert server.sql("SELECT move FROM moves WHERE seat = ?", seat) == [(expected,)]
    assert server.to_move() == [server.ann]


async def test_a_computer_thinks_in_another_process_that_is_kept_and_then_ended(server, gate):
    gate.open()
    await begin(server)
    await check_hub_is_placed(server, "normal")
    await server.play_suggested()
    await server.finish_work()

    first, second = gate.arrivals
    assert first == second != os.getpid()
    assert running(first)
    await server.restart()
    assert not running(first)


async def test_the_weakest_level_starts_no_worker(server, monkeypatch):
    monkeypatch.delattr("trackside.support.workers.pool.Child")
    await server.begin(server.ann, computers=2)
    await server.play_suggested()
    assert len(server.moves()) >= 3


async def test_a_worker_is_sent_one_seats_view_and_no_other_secret(server, deal, monkeypatch):
    sent, submit = [], Workers.submit
    monkeypatch.setattr(Workers, "submit", lambda w, *job: sent.append(job[0]) or submit(w, *job))
    deal(WEST, EAST)
    server.seeds = iter(range(987654321, 987654400))
    await begin(server)
    (job,), table = sent, await server.table()
    theirs, mine = (WEST, EAST) if table.find_seat(server.ann.id) == 0 else (EAST, WEST)
    recipe, *rest = job.args

    assert recipe == MatchSpec.of(server.catalog.find("america").match(2, {}))
    assert [city for city in mine + theirs if city.encode() in pickle.dumps(rest)] == mine
    assert str(table.state.seed) not in repr(rest)


async def test_a_worker_killed_in_mid_thought_loses_no_turn(server, gate, caplog):
    await begin(server)
    (worker,) = await gate.reached()
    os.kill(worker, signal.SIGKILL)
    await check_hub_is_placed(server, "easy")
    assert "The worker was killed by signal 9." in caplog.text

    gate.open()
    await server.play_suggested()
    await server.finish_work()
    assert gate.arrivals[1] != worker
    assert server.to_move() == [server.ann]
    server.expected_errors = [STOOD_IN]


async def test_a_worker_killed_while_idle_is_replaced_at_no_cost(server, gate):
    gate.open()
    await begin(server)
    await server.finish_work()
    os.kill(gate.arrivals[0], signal.SIGKILL)
    await asyncio.to_thread(os.waitid, os.P_PID, gate.arrivals[0], os.WEXITED | os.WNOWAIT)

    await server.play_suggested()
    await server.finish_work()
    assert len(set(gate.arrivals)) == 2
    assert server.to_move() == [server.ann]


async def test_a_worker_that_overruns_is_stopped_and_loses_no_turn(server, gate, caplog):
    workers = server.bot.tables.computers.workers
    worker = await asyncio.to_thread(workers.submit(os.getpid).result)
    workers.patience = 0.1  # the gate is never opened, so any time is too short
    await begin(server)

    await check_hub_is_placed(server, "easy")
    assert "The worker took over 0.1 s." in caplog.text
    assert not running(worker)
    server.expected_errors = [STOOD_IN]


async def test_a_bug_in_a_worker_loses_no_turn_and_tells_no_hand(
    server, deal, monkeypatch, caplog, capfd
):
    deal(WEST, EAST)
    monkeypatch.setattr(THINK, buggy)
    await begin(server)

    await check_hub_is_placed(server, "easy")
    assert "in buggy\n" in caplog.text
    assert "KeyError" in caplog.text
    assert not any(city in caplog.text for city in WEST + EAST)
    assert capfd.readouterr() == ("", "")
    server.expected_errors = [STOOD_IN]


async def test_an_illegal_move_from_a_worker_is_not_played(server, monkeypatch):
    async def off_the_board(*_):
        return PlaceHub("Z99")

    monkeypatch.setattr(Workers, "run", off_the_board)
    await begin(server)
    await check_hub_is_placed(server, "easy")
    server.expected_errors = [STOOD_IN]


async def test_without_workers_the_game_goes_on(server, monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "./no-python")
    await begin(server)
    await check_hub_is_placed(server, "easy")
    assert "No worker could be started" in caplog.text
    server.expected_errors = [STOOD_IN]


async def test_commands_are_answered_while_several_tables_computers_think(server, gate):
    channels = [server.guild.create_text_channel(f"table-{number}") for number in range(3)]
    for server.channel in channels:
        await begin(server)
    assert len(set(await gate.reached(2))) == 2  # the third waits for one of the two workers

    for server.channel in channels:
        assert "To move: " in (board := (await server.slash(server.cat, "board")).content)
        assert "Rocket" in board.partition("To move: ")[2]
        assert (await server.slash(server.ann, "hand")).attachments
        assert "not your turn" in (await server.slash(server.ann, "play", move="hub A2")).content
    server.channel = server.guild.create_text_channel("people")
    await server.begin(server.ann, server.bob, computers=1)
    await server.play("hub E9", "hub I6")
    assert len(gate.arrivals) == 2

    gate.open()
    await server.finish_work()
    for server.channel in channels:
        assert server.to_move() == [server.ann]


async def test_a_game_can_be_ended_in_mid_thought_and_the_thought_is_dropped(server, gate):
    await begin(server)
    await gate.reached()
    await server.end(server.ann)
    await server.slash(server.bob, "new")
    before = server.everything()

    gate.open()
    await server.finish_work()
    assert server.sql("SELECT status FROM tables ORDER BY id") == [("ended",), ("lobby",)]
    assert server.everything() == before


async def test_a_restart_in_mid_thought_ends_the_worker_and_resumes_the_turn(server, gate):
    await begin(server)
    (worker,) = await gate.reached()
    await server.restart(finish_work=False)
    assert not running(worker)

    await gate.reached(2)
    gate.open()
    await check_hub_is_placed(server, "normal")


async def test_a_person_administers_while_a_computer_does_and_both_count(
    server, tmp_path, monkeypatch
):
    (tmp_path / "town.json").write_text(json.dumps(town_document()))
    server.catalog = Catalog.load(tmp_path)
    await server.restart()
    gate, run = Gate(tmp_path), Workers.run

    async def hold_administration(workers, job, priority):
        position = json.loads(job.args[2])["position"]
        together = len(position["queue"]) > 1
        held = position["phase"] == "administration" and (together or gate.arrivals)
        return await run(workers, partial(gate.think, *job.args) if held else job)

    monkeypatch.setattr(Workers, "run", hold_administration)
    server.do_not_wait_for_workers(monkeypatch)
    await server.begin(server.ann, computers=1, level="normal", map="town")
    while len((row := (await server.table()).row).waiting) < 2:
        if row.computer_to_move is None:
            best = (await server.suggestions(server.ann))[0]["value"]
            await server.slash(server.ann, "play", move=best)
        await asyncio.sleep(0.01)
    await gate.reached()
    before, round_number = len(server.moves()), (await server.table()).public_view().round

    assert "You played" in (await server.slash(server.ann, "play", move="admin keep")).content
    gate.open()
    await server.finish_work()

    table = await server.table()
    ann = table.find_seat(server.ann.id)
    seats = [seat for (seat,) in server.sql("SELECT seat FROM moves ORDER BY version")]
    assert seats[before : before + 2] == [ann, 1 - ann]
    assert table.public_view().round == round_number + 1
    assert len(gate.arrivals) == 2  # it thought again, about the position as it had become


async def test_a_practice_game_is_erased_while_its_computer_thinks(server, gate):
    ann = server.ann.user
    await ann.slash("new")
    await server.pick(server.ann, ann.dm_channel.last_message, "Level", "Level: normal")
    await ann.slash("start")
    await ann.slash("play", move="hub E9")  # refused if the computer is first
    await gate.reached()
    await server.forget(server.ann)
    gate.open()
    await server.finish_work()
    assert server.sql("SELECT * FROM tables") == server.sql("SELECT * FROM moves") == []

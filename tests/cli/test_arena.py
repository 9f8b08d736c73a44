"""The arena and the processes that it starts: its cores, its intervals and its outside players."""

import asyncio
import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.jobs import running
from tests.support.tramways import town_document
from tests.support.waiting import TIMEOUT_S, until
from trackside.cli.arena_games import ArenaGames
from trackside.cli.seat_option import read_entries
from trackside.engine.arena import interval
from trackside.games.match_spec import MatchSpec
from trackside.support.workers.child import Child

pytestmark = pytest.mark.skipif(os.name != "posix", reason="quotes and signals as POSIX does")

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "player.py"
ARENA = [sys.executable, "-m", "trackside", "arena"]
# It notes its process, and starts another that would run for ever.
PROLOGUE = """
import json, os, subprocess, sys, time
helper = subprocess.Popen(["sleep", "9999"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
with open("pids", "a") as pids:
    print(os.getpid(), helper.pid, file=pids)
"""


@pytest.fixture
def arena(trackside):
    def run(seats, flags, code=0):
        done = trackside(f"arena {flags} --seats", code, [seats])
        assert "Traceback" not in done.err
        return done

    return run


def outsider(source, *arguments):
    Path("my player.py").write_text(PROLOGUE + source)
    return "exec:" + shlex.join([sys.executable, "my player.py", *arguments])


def pids():
    return [int(pid) for pid in Path("pids").read_text().split()] if Path("pids").exists() else []


def check_nothing_is_left():
    assert pids()
    asyncio.run(until(lambda: not any(map(running, pids()))))


@pytest.mark.parametrize("table", ["--map america --option points=1", "--map town"])
def test_any_number_of_cores_gives_the_same_result_and_records(arena, table, monkeypatch):
    Path("town.json").write_text(json.dumps(town_document(deck={"numbers": {"rounds": 1}})))
    monkeypatch.setenv("TRACKSIDE_MAPS", ".")

    def run(cores):
        flags = f"{table} --games 3 --cores {cores} --records {cores} --json"
        summary = json.loads(arena("hard,normal", flags).out)
        assert all(entry.pop("ms_per_move") > 0 for entry in summary["seats"])
        return summary, {file.name: file.read_text() for file in Path(str(cores)).iterdir()}

    summary, records = run(1)
    assert len(set(records.values())) == 3
    assert run(2) == (summary, records)


def test_a_long_series_starts_a_worker_for_each_core_and_keeps_its_order(catalog, monkeypatch):
    started = []
    monkeypatch.setattr(
        "trackside.support.workers.pool.Child",
        lambda *args, **named: started.append(Child(*args, **named)) or started[-1],
    )
    recipe = MatchSpec.of(catalog.find("america").match(2, {"points": 1}))
    series = ArenaGames(recipe, ("easy", "easy"), seed=3, keeps_records=True)
    alone, spread = ([record for _, record in series.play(30, cores, 1)] for cores in (1, 3))

    assert alone == spread
    assert [worker.alive for worker in started] == [False] * 3


@pytest.mark.parametrize(
    ("wins", "games", "ends"),
    [(0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (50, 100, (0.4038, 0.5962))],
)
def test_intervals_are_wilsons(wins, games, ends):
    assert interval(wins, games) == ends


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        (" Easy, exec: a  b ,hard,", ["easy", "exec:a  b", "hard"]),
        ("exec:a,EXEC:b", ["exec:a", "exec:b"]),
        ("""exec:a 'b,easy' "c',\\"d",easy""", ["""exec:a 'b,easy' "c',\\"d\"""", "easy"]),
        (r"exec:a 1\,2,easy", [r"exec:a 1\,2", "easy"]),
    ],
)
def test_seats_are_split_at_commas_outside_quotes(catalog, typed, entries):
    assert read_entries(catalog.find("america").game, typed) == entries


@pytest.mark.parametrize("options", ["", "--option vexation=on --option box_rules=on"])
def test_the_example_player_plays_whole_games(arena, options):
    entry = "exec:" + shlex.join([sys.executable, str(EXAMPLE)])
    shown = arena(f"{entry},easy,normal", f"--map europe --games 3 --option points=2 {options}")
    assert "3 games" in shown.out
    assert "95% interval" in shown.out


def test_an_outside_player_is_started_once_and_told_just_what_its_seat_knows(arena, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made.up.token")
    entry = outsider(
        "import runpy\n"
        "log = open('heard', 'w', buffering=1)\n"
        "print(json.dumps([sys.argv[1:], os.getenv('DISCORD_TOKEN')]), file=log)\n"
        "sys.stdin = (line for line in sys.stdin if log.write(line))\n"
        f"runpy.run_path({str(EXAMPLE)!r})\n"
        "time.sleep(9999)\n",
        "a,b [c]",
        'it\'s "so"',
    )
    flags = "--map america --games 2 --cores 2 --option points=15 --records out --json"
    summary = json.loads(arena(f"easy,{entry}", flags).out)
    started, *heard = map(json.loads, Path("heard").read_text().splitlines())

    assert started == [["a,b [c]", 'it\'s "so"'], None]
    assert [seat["player"] for seat in summary["seats"]] == ["easy", entry]
    assert len(pids()) == 2
    check_nothing_is_left()
    for seat, file in zip((1, 0), sorted(Path("out").iterdir()), strict=True):
        record = json.loads(file.read_text())
        moves = record["moves"]
        starts = [n for n, move in enumerate(moves) if move.startswith("hub")][::2]
        assert record["names"][seat] == "exec 2"
        assert len(starts) > 1
        for deal, (start, end) in enumerate(zip(starts, [*starts[1:], len(moves)], strict=True)):
            for turn in range(start + (seat - deal) % 2, end, 2):
                question = heard.pop(0)
                scores = question.pop("scores")
                assert (scores == [15, 15]) == (deal == 0)
                assert question == {
                    "map": "america",
                    "players": 2,
                    "options": {"points": 15, "vexation": False, "box_rules": False, "hints": True},
                    "seat": seat,
                    "hand": record["deals"][deal][seat],
                    "first": deal % 2,
                    "moves": moves[start:turn],
                }
    assert heard == []


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("time.sleep(9999)", "at move 1: It gave no answer within 1 s."),
        ("sys.exit(3)", "at move 1: It ended with exit code 3 before it answered."),
        ("input(); print('hub E9')", "at move 3: It ended with exit code 0"),
        ("os.close(1); time.sleep(9999)", "It closed its pipes"),
        ("input(); print('Hello!')", "Its answer, `Hello!`, is illegal"),
        ("input(); os.write(1, b'\\xff\\x1b[0m\\n')", "Its answer, `\ufffd?[0m`, is illegal"),
        ("input(); os.write(1, b'hub E9\\nhub E8\\n')", "more than one line"),
        ("while True: os.write(1, b'x' * 999)", "without ending its line"),
        (
            "input(); print('hub E9', flush=True); input(); print('E9-E8-E7-E6-E5')",
            "at move 3: Its answer, `E9-E8-E7-E6-E5`, is illegal",
        ),
    ],
)
def test_an_outside_player_that_misbehaves_is_named_and_ended(arena, source, words):
    timeout = 1 if "within" in words else TIMEOUT_S
    error = arena(f"{outsider(source)},easy", f"--map america --timeout {timeout}", 1).err

    assert error.startswith("Entry 1 (exec:")
    assert words in error
    if "within" not in words or pids():  # on a slow machine it may not have got that far
        check_nothing_is_left()


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_a_stopped_arena_leaves_no_outside_player(stop):
    seats = outsider("input(); open('asked', 'w'); time.sleep(9999)") + ",easy"
    line = [*ARENA, "--map", "america", "--seats", seats, "--timeout", "9999"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            asyncio.run(until(Path("asked").exists))
            process.send_signal(getattr(signal, stop))
            assert "Traceback" not in process.communicate(timeout=TIMEOUT_S)[1]
        finally:
            process.kill()
    assert process.returncode == 128 + getattr(signal, stop)
    check_nothing_is_left()

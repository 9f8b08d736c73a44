"""The declared Python API, and the page that describes it."""

import ast
import doctest
import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest
from typer.testing import CliRunner

import trackside
from trackside import Refusal, draw_board, load_map, load_record, play_move, run_arena, start_match
from trackside.cli import app

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "python-api.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (`.*?) \|(.*)\|$", PAGE, re.MULTILINE)


def test_the_examples_on_the_page_run_as_shown():
    examples = doctest.DocTestParser().get_doctest(PAGE, {}, "python-api.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted) == (0, PAGE.count(">>> "))
    assert Path("board.png").read_bytes().startswith(b"\x89PNG")
    assert Path("game.gif").read_bytes().startswith(b"GIF89a")


def test_the_page_lists_exactly_the_declared_names():
    listed = [name for names, _ in ROWS for name in re.findall(r"`(\w+)[`(]", names)]
    assert sorted(listed) == sorted(trackside.__all__)
    assert set(listed) <= set(dir(trackside))


def test_the_page_gives_each_functions_parameters():
    calls = re.findall(r"^\| `(\w+)\((.*)\)` \|", PAGE, re.MULTILINE)
    assert {name for name, _ in calls} == set(filter(str.islower, trackside.__all__))
    for name, written in calls:
        parameters = inspect.signature(getattr(trackside, name)).parameters.values()
        real = [p.name if p.default is p.empty else f"{p.name}={p.default}" for p in parameters]
        assert f"{', '.join(real)},".startswith(f"{written},")


def test_every_member_on_the_page_exists():
    match, state = start_match(load_map("america"), 2, seed=1)
    step = play_move(match, state, 0, "hub E9")
    samples = {
        "GameMap": match.map,
        "Match": match,
        "Rules": match.rules,
        "Step": step,
        "Event": step.events[0],
        "Result": match.rules.result(state),
        "Record": match.record(state, []),
        "Picture": trackside.Picture(b"", ""),
        "Refusal": Refusal("rule", "Why.", "Remedy."),
    }
    members = {name.strip("`"): rest.rpartition("|")[2] for name, rest in ROWS}
    for name, sample in samples.items():
        for member in re.findall(r"`([\w.]+)[`(]", members[name].partition(", whose")[0]):
            assert attrgetter(member)(sample) is not None


def test_type_checkers_are_shown_the_same_objects():
    (checking,) = (n for n in ast.parse(inspect.getsource(trackside)).body if isinstance(n, ast.If))
    shown = {
        each.name: getattr(import_module(line.module), each.name)
        for line in checking.body
        for each in line.names
    }
    assert shown == {name: getattr(trackside, name) for name in trackside.__all__}


def test_importing_the_package_loads_no_game_and_the_api_loads_no_discord():
    program = """
import sys, trackside
assert not hasattr(trackside, "nothing")
assert {name for name in sys.modules if name.startswith("trackside.")} == {"trackside._moved"}
from trackside import *
assert load_map and not {"discord", "trackside.tables"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_game_on_ones_own_map_is_saved_and_loaded():
    file = DOCS / "examples" / "two-isles.json"
    isles = load_map(str(file))
    match, state = start_match(isles, 2)
    state = play_move(match, state, 0, "hub Beacon").state
    Path("game.json").write_text(match.record(state, ["hub A9"]).to_json())

    with pytest.raises(Refusal, match=r"game\.json: There is no map `two-isles`"):
        load_record("game.json")
    loaded, record = load_record("game.json", [isles])
    *_, last = trackside.replay_record(loaded, record)
    assert loaded.map is isles is load_map(file)
    assert loaded.rules.private_view(last, 1) == match.rules.private_view(state, 1)


def test_only_a_seed_repeats_a_deal():
    def deals(seed):
        match, state = start_match(load_map("america"), 6, seed=seed)
        return match.rules.chance(state)

    assert deals(0) == deals(0)
    assert deals(None) != deals(None)


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_there_neither_moves_nor_shows_anothers_hand(seat):
    match, state = start_match(load_map("new-york"), 2)
    with pytest.raises(Refusal, match="seats go from 0 to 1"):
        draw_board(match, state, seat)
    with pytest.raises(Refusal, match="seats go from 0 to 1"):
        play_move(match, state, seat, "pick 1")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda _: load_map("amerika"), "Did you mean america"),
        (lambda _: load_map("mine.json"), r"mine\.json: It cannot be read"),
        (lambda america: start_match(america, "Ann"), "a list of their names"),
        (lambda america: start_match(america, ["Ann"]), "players, not 1"),
        (lambda america: start_match(america, 2, {"points": 0}), "from 1 to 99"),
        (lambda america: run_arena(america, ["easy", "best"]), "no computer player `best`"),
        (lambda america: run_arena(america, ["easy", "easy"], 0), "Ask for 1 or more"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises(Refusal, match=words):
        call(load_map("america"))


def test_the_arena_gives_what_the_command_prints():
    line = "arena --map america --seats easy,easy --games 3 --seed 5 --option points=2 --cores 1"
    printed = json.loads(CliRunner().invoke(app, [*line.split(), "--json"]).stdout)
    summary = run_arena(load_map("america"), ["Easy", "easy"], 3, {"points": 2}, seed=5)
    for entry in (*printed["seats"], *summary["seats"]):
        del entry["ms_per_move"]
    assert json.loads(json.dumps(summary)) == printed


def test_the_bot_starts_without_the_libraries_of_what_is_switched_off():
    code = "import sys, trackside.cli, trackside.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "discord" in loaded
    assert not {"rich", "prometheus_client", "aiohttp.web", "markdown_it"} & {*loaded}

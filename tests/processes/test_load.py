"""The benchmarks of the running bot, made small. Nothing here asserts a time."""

import sqlite3
import sys
from contextlib import closing

import pytest

from benchmarks import history, idle, live_board, load, many_maps, queues, turn
from benchmarks.bots import HERE
from trackside.games.catalog import Catalog

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="reads /proc"),
    pytest.mark.usefixtures("forked_processes"),
    pytest.mark.real_pictures,
]
TWICE = {"that": HERE, "this": HERE}  # as a clone may lack the history of a release


def only(catalog, *names):
    return Catalog(maps=[catalog.find(name) for name in names])


def count(database, rows):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


async def test_many_games_are_played_as_people_play(tmp_path, catalog, capsys, monkeypatch):
    monkeypatch.setattr(load, "THINKING_S", (0, 0))
    steps = await load.measure(tmp_path, only(catalog, "america", "paris"), 6, (4,), seconds=3)
    load.report(steps)

    assert len(steps[0].answers) >= 2 * round(3 * steps[0].turns) > 0
    assert "| Requests a second |" in capsys.readouterr().out


async def test_a_turn_is_taken_in_every_way(tmp_path, catalog, capsys):
    figures = await turn.measure(tmp_path, catalog, TWICE, ("new-york",), most_turns=3, games=2)
    turn.report(figures)

    assert [way for _, way in figures] == [*turn.WAYS]
    assert "| `new-york` | … with 25 watchers |" in capsys.readouterr().out


async def test_maps_take_turns_and_the_bot_restarts_on_its_cache(tmp_path, catalog, capsys):
    figures = await many_maps.measure(tmp_path, only(catalog, "america"), TWICE, count=2, laps=1)
    many_maps.report(figures)

    assert len([*tmp_path.glob("this many/trackside.db-cache/*")]) == 2
    assert "| First picture of `america` |" in capsys.readouterr().out


async def test_the_history_is_stepped_through_in_three_ways(tmp_path, catalog, capsys):
    history.report(await history.measure(tmp_path, catalog, {"this": HERE}, (4, 5), times=2))
    assert "| A step of the slider | this |" in capsys.readouterr().out


async def test_a_player_and_a_review_are_served_among_deserted_tables(tmp_path, catalog, capsys):
    measured = await queues.measure(tmp_path, catalog, {"this": HERE}, tables=2, games=1, turns=2)
    queues.report(measured)

    assert measured[1]["this"] < (tmp_path / "games" / "trackside.db").stat().st_size / 2
    assert "| A review | this |" in capsys.readouterr().out


async def test_games_go_on_among_idle_ones(tmp_path, catalog, capsys):
    sizes, turns = (10, 100), 3
    idle.report(await idle.measure(tmp_path, only(catalog, "new-york"), sizes, turns, lives=1))

    for size in sizes:
        assert count(tmp_path / f"{size}.db", "tables WHERE status = 'playing'") == size + turns + 1
    assert "| Idle games | 10 | 100 | Ratio |" in capsys.readouterr().out


@pytest.mark.parametrize("map_id", ["america", "new-york"])
async def test_a_move_is_drawn_once_and_reaches_every_page(tmp_path, catalog, capsys, map_id):
    game_map = catalog.find(map_id)
    figures = await live_board.measure_map(tmp_path, catalog, game_map, pages=8, rounds=2, rest=0)
    live_board.report({map_id: figures})

    assert (figures.watched.public, figures.watched.private) == ([1, 1], [4, 4])
    assert figures.alone.public == figures.alone.private == [0, 0]
    assert figures.scenes[0] < figures.scenes[1]
    assert f"| {map_id} | Answer filled in |" in capsys.readouterr().out

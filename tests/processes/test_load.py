"""The benchmarks of the running bot, made small. Nothing here asserts a time."""

import sqlite3
import sys
from contextlib import closing

import pytest

from benchmarks import idle, live_board, load, turn
from trackside.games.catalog import Catalog

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="reads /proc"),
    pytest.mark.usefixtures("forked_processes"),
    pytest.mark.real_pictures,
]


def only(catalog, *names):
    return Catalog(maps=[catalog.find(name) for name in names])


def count(database, rows):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


async def test_every_turn_of_many_games_is_answered_and_posted(tmp_path, catalog, capsys):
    figures = await load.measure(tmp_path, only(catalog, "america", "paris"), games=12, turns=18)
    load.report(figures)

    turns = figures.steady + figures.flat_out
    assert len(turns) == 36
    assert all(0 < each.acknowledged <= min(each.answered, each.board) for each in turns)
    assert not figures.rate_limited
    assert "| Board posted |" in capsys.readouterr().out


async def test_a_whole_turn_is_set_against_a_redraw(tmp_path, catalog, capsys):
    figures = await turn.measure(tmp_path, only(catalog, "new-york"), stages_each=2, rounds=1)
    turn.report(figures)

    assert [(len(each.turns), len(each.redraws)) for each in figures.values()] == [(2, 1)]
    assert "| `new-york` |" in capsys.readouterr().out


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

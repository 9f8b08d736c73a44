"""One seating of `benchmarks/table_of_four.py`, which plays by the plan buttons."""

import pytest

from benchmarks.table_of_four import play
from tests.support.pictures import draw_blanks


@pytest.mark.parametrize(("map_id", "most_returns"), [("america", 12), ("new-york", 22)])
async def test_four_who_look_in_twice_a_day_finish_unreminded(
    tmp_path, monkeypatch, map_id, most_returns
):
    """Without plans they return over 20 and over 30 times. The targets are for the mean."""
    draw_blanks(monkeypatch)
    game = await play(tmp_path, map_id, plans=True, number=0, edition=1)
    assert max(game.returns) <= most_returns
    assert (game.reminders, game.timeouts) == (0, 0)
    assert game.boards <= 7

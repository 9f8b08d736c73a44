"""The script that measures fairness. Its full run takes minutes, so these use small maps."""

import json

import pytest

from scripts.fairness import Losses, compare, measure
from tests.support.catalog import shipped
from tests.support.trans_america import grid, map_of
from trackside.engine.refusal import Refusal

# Faraway lies alone at the end of a long spit.
LOPSIDED = {
    "id": "lopsided",
    "junctions": [*grid("ABC", 4), *(f"A{column}" for column in range(5, 15))],
    "cities": [
        {"name": name, "color": colour, "at": at}
        for colour, pile in {
            "red": {"Ash": "A1", "Birch": "B1", "Cedar": "C1"},
            "blue": {"Elm": "B4", "Fir": "C4", "Faraway": "A14"},
        }.items()
        for name, at in pile.items()
    ],
}


def test_a_remote_city_has_the_highest_mean_loss_and_widens_its_colour():
    losses = measure(map_of(LOPSIDED), 2, games=20, seed=1)
    blue = losses.by_colour["blue"]

    assert blue["Faraway"] > max(blue["Elm"], blue["Fir"]) + 5
    assert losses.widest == losses.spreads["blue"] > losses.spreads["red"]


def test_a_map_is_unfair_if_its_widest_or_its_mean_spread_is_over_the_bar():
    def losses(red, blue):
        return Losses({"red": {"a": 2, "b": 2 + red}, "blue": {"c": 3, "d": 3 + blue}})

    bar = losses(1, 0.5)

    assert losses(0.5, 1).as_fair_as(bar)
    assert not losses(1.25, 0).as_fair_as(bar)
    assert not losses(1, 0.75).as_fair_as(bar)


def test_an_unfair_map_file_fails_the_comparison(tmp_path, capsys):
    (tmp_path / "map.json").write_text(json.dumps(LOPSIDED))

    assert not compare(["map.json"], [2], games=5, seed=1, cities=False)
    assert capsys.readouterr().out.endswith("| no |\n")


def test_too_few_games_to_deal_every_city_are_refused():
    with pytest.raises(Refusal, match="was never dealt"):
        measure(shipped().find("america"), 2, games=0, seed=1)

"""The example that `docs/map-format.md` links to."""

from pathlib import Path

from trackside.engine.arena import play_game
from trackside.games.catalog import Catalog

DOCS = Path(__file__).parents[2] / "docs"


def test_the_example_loads_from_a_folder_and_plays_at_every_size():
    catalog = Catalog.load(DOCS / "examples")
    game_map = catalog.find("two-isles")

    assert not catalog.rejected
    assert game_map.info.seats == "2–4 players"
    for players in (2, 3, 4):
        rules = game_map.match(players, {"vexation": True}).rules
        game = play_game(rules, ["easy"] * players, 1, 0, float)
        assert game.result.winners
        assert min(game.result.scores) <= 0

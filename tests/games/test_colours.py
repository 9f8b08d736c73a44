"""Chosen colours, in records and on both games' boards."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from trackside.engine.record import replay
from trackside.engine.refusal import Refusal
from trackside.renderer.players import COLOURS, PLAYER_COLOURS

GAMES = Path(__file__).parents[1] / "games"


def read(catalog, name, **changes):
    return catalog.read_record(json.loads((GAMES / f"{name}.json").read_bytes()) | changes)


@pytest.mark.parametrize("name", ["america-4-players-vexation", "new-york-4-players"])
def test_a_records_colours_are_on_its_board(catalog, name):
    def inks(**changes):
        match, record = read(catalog, name, **changes)
        picture = match.presenter.picture(
            match.rules.public_view(next(replay(match.rules, record)))
        )
        counts = Image.open(BytesIO(picture.png)).convert("RGB").getcolors()
        return {colour for count, colour in counts if count > 600}

    last_four = {livery.colour for livery in PLAYER_COLOURS[4:]}

    assert last_four <= inks(colours=["Purple", "orange ", "white", "umber"])
    assert not last_four <= inks()


@pytest.mark.parametrize(
    ("colours", "written"),
    [(None, None), (COLOURS[:3], None), (["blue", "red", "white"], ["blue", "red", "white"])],
)
def test_only_unusual_colours_are_written(catalog, colours, written):
    match, record = read(catalog, "america-3-players", colours=colours)
    state = next(replay(match.rules, record))

    assert json.loads(match.record(state, []).to_json()).get("colours") == written


@pytest.mark.parametrize(
    "colours",
    [["red"], ["red", "red", "blue"], ["red", "blue", "pink"], COLOURS[:4], "red", [1, 2, 3]],
)
def test_bad_colours_are_refused(catalog, colours):
    with pytest.raises(Refusal, match="colours"):
        read(catalog, "america-3-players", colours=colours)

"""What a `Match` does for a game that has no menus, computers or review."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from tests.support import toy_game
from tests.support.catalog import shipped
from trackside.engine.arena import play_game
from trackside.engine.refusal import Refusal
from trackside.games.catalog import Catalog
from trackside.games.gif import make_gif

pytestmark = pytest.mark.quick


@pytest.fixture
def match():
    return Catalog.load(games=(toy_game.GAME,)).find("branch-line").match(2, {})


@pytest.fixture
def view(match):
    return match.rules.private_view(match.rules.start(1)[0], 0)


def test_a_draft_is_made_of_the_suggestions(match, view):
    first = match.draft(view, "")
    second = match.draft(view, first.menus[0].choices[1].text)

    assert first.menus[0].choices == match.rules.suggest(view)
    assert (first.move, first.back) == (None, None)
    assert (second.move, second.parsed, second.back) == ("Birch", "Birch", "")


def test_a_stand_in_plays_the_first_suggestion(match, view):
    assert match.computer_move(match.map.game.stand_in, view, Random(1)) == "Damson"


def test_levels_the_arena_and_the_review_are_refused(match):
    with pytest.raises(Refusal, match="Stations has no computer players"):
        match.map.game.level("easy")
    with pytest.raises(Refusal, match="has no computer players"):
        play_game(match.rules, ["easy", "easy"], 1, 0, float)
    with pytest.raises(Refusal, match="Stations have no review"):
        _ = match.reviewer
    assert not match.reviewable


def test_external_players_can_play_it_in_the_arena_and_it_has_a_gif(match):
    external = dict.fromkeys((0, 1), lambda view: match.rules.suggest(view)[0].text)
    game = play_game(match.rules, ["exec", "exec"], 1, 0, float, external)
    gif = make_gif(match, match.record(game.state, game.moves))

    assert Image.open(BytesIO(gif)).n_frames == len(game.moves) + 1 == 7


@pytest.mark.parametrize("map_id", ["america", "paris"])
def test_a_shipped_game_has_every_part(map_id):
    match = shipped().find(map_id).match(3, {})

    assert match.reviewable
    assert match.reviewer is match.rules
    assert match.map.game.stand_in == "normal"

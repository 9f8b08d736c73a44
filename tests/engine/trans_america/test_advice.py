"""Suggestions, completions and drafts."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.trans_america import EAST, THIRD, WEST, america, tiny
from trackside.engine.trans_america.model.lattice import row_and_column
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.trans_america.rules.play import shortfall


def suggested(game, typed=""):
    return [choice.text for choice in game.rules.suggest(game.view, typed)]


def legal_turns(game):
    def extensions(turn):
        tracks = (replace(t, coloured=c) for t in turn.options() for c in (False, True))
        return [turn.lay(track) for track in tracks if turn.allows(track)]

    firsts = extensions(Turn.of(game.setup, game.position, game.position.to_move))
    return firsts + [second for first in firsts for second in extensions(first)]


def test_the_first_suggestion_leaves_the_least_to_build():
    game, chance = america("hub E9", "hub I6"), Random(1)
    for _ in range(10):
        view = game.view
        left = {
            str(turn.move): shortfall(game.setup, turn.rails, view.seat, view.hand).loss
            for turn in legal_turns(game)
        }
        best = game.rules.suggest(view)[0]
        assert left[best.text] == min(left.values())
        assert best.detail.endswith(f"{left[best.text]} to go")
        game.play(str(game.rules.computer_move("easy", view, chance)))


def test_suggestions_lead_a_stray_hub_back_to_the_route():
    game = tiny("Ash Elm, Date Gum").play("hub D6", "hub D1")
    for _ in range(5):
        game.play(suggested(game)[0])
        if game.position.round:
            break
        game.play(suggested(game)[-1])

    assert game.position.round == 1
    assert game.position.scores[0] == 13


def test_the_first_hub_suggested_is_one_of_the_players_cities():
    assert suggested(america())[0] == "hub E9"


def test_without_hints_only_the_list_of_ones_cities_depends_on_the_hand():
    games = [
        america("hub E9", "hub I6", "E9-E8", "I6-I7", hands=(hand, EAST), hints=False)
        for hand in (WEST, THIRD)
    ]
    one, other = (game.rules.draft(game.view, "") for game in games)
    firsts = [choice.text.split()[0].split("-") for choice in games[0].rules.suggest(games[0].view)]

    assert one.notes == (
        "Still to reach, in lines from E8: Helena `B4` (5 north-west), Portland `B1` (8 west), "
        "Winston `I15` (9 south-east) and Dallas `K10` (6 south).",
    )
    assert (
        replace(one, prompt=one.prompt.replace(*one.notes, *other.notes), notes=other.notes)
        == other
    )
    assert "route" not in one.prompt
    assert firsts == sorted(firsts, key=lambda ends: [row_and_column(end) for end in ends])
    assert suggested(america(hints=False))[:2] == ["hub A2", "hub A3"]


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("hub om", "hub E9"),
        ("salt", "hub E4"),
        ("hub E1", "hub E1"),
        ("hub", "hub E9"),
        ("hu", "hub E9"),
    ],
)
def test_completing_a_hub(typed, start):
    assert suggested(america(), typed)[0] == start


def test_completing_tracks():
    game = america("hub E9", "hub I6", vexation=True)

    assert set(suggested(game, "e9-f")) == {"E9-F8", "E9-F9"}
    assert suggested(game, "omaha—e8")[0] == "E9-E8"
    assert all(move.startswith("E9-E8 ") for move in suggested(game, "E9-E8")[1:])
    assert set(suggested(game, "E9-E8-d")) == {"E9-E8 E8-D7", "E9-E8 E8-D8"}
    assert suggested(game, "e9-e8 e9-f9") == ["E9-E8 E9-F9"]
    assert suggested(game, "E9-E10") == ["E9-E10"]
    assert set(suggested(game, "E9=F")) == {"E9=F8", "E9=F9"}
    assert suggested(game, "M7") == []


def moves_by_buttons(game):
    """Every move that a draft can reach without its suggestions."""
    seen, unexplored, moves = {""}, [""], set()
    while unexplored:
        draft = game.rules.draft(game.view, unexplored.pop())
        moves.add(draft.move)
        menus = [menu.choices for menu in draft.menus if not menu.title.startswith("Sugg")]
        for group in (*menus, *draft.keypad, draft.toggles):
            fresh = {choice.text for choice in group} - seen
            seen |= fresh
            unexplored += fresh
    return moves - {None}


@pytest.mark.parametrize("hints", [True, False])
def test_every_hub_can_be_placed_by_buttons(hints):
    game = america("hub E9", box_rules=True, hints=hints)

    assert moves_by_buttons(game) == {f"hub {at}" for at in game.setup.board.junctions} - {"hub E9"}


@pytest.mark.parametrize("hints", [True, False])
def test_every_turn_can_be_made_by_buttons(hints):
    game = tiny("Ash Fir, Date Holly", vexation=True, hints=hints)
    game.play("hub A1", "hub B2", "A1=B1", "B2=B1")

    assert moves_by_buttons(game) == {str(turn.move) for turn in legal_turns(game)}


def test_without_hints_no_menu_lists_moves():
    game = america(hints=False)

    def titles(text):
        return [menu.title for menu in game.rules.draft(game.view, text).menus]

    assert titles("") == ["One of your cities", "Any junction, by row"]
    game.play("hub E9", "hub I6")
    assert (titles(""), titles("E9-E8")) == ([], ["Build from somewhere else"])


@pytest.mark.parametrize(
    ("move", "name"),
    [
        ("I6-I7 I6-J5", "east and south-west near Santa Fe"),
        ("I6-I7 I6-I5", "east near Santa Fe and west near Phoenix"),
        ("I6-H5 H5-G6", "north near Santa Fe"),
    ],
)
def test_a_move_is_named_by_both_its_tracks(move, name):
    game = america("hub I6", "hub E9", hints=False)

    assert game.rules.suggest(game.view, move)[0].detail == name


def test_back_undoes_one_step_at_a_time():
    game = america("hub E9", "hub I6")

    def back(text):
        return game.rules.draft(game.view, text).back

    assert [back(t) for t in ("E9-E8 E8-E7", "E9-E8@E9", "E9-E8", "")] == [
        "E9-E8",
        "E9-E8",
        "",
        None,
    ]


def test_a_draft_does_not_betray_that_it_would_finish_somebody_else():
    games = [
        tiny(f"Cedar Gum, {rival}").play("hub A1", "hub D6", "A1-A2", "D6-D5")
        for rival in ("Ash Elm", "Birch Fir")
    ]
    one, other = (game.rules.draft(game.view, "A2-A3") for game in games)

    assert one == other

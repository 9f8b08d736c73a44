"""A draft's screens against what the move then does, and against what the player has chosen."""

import re
from random import Random

import networkx as nx
import pytest

from tests.support.trans_america import EAST, THIRD, WEST, america, random_move, tiny
from trackside.engine.game import play_text
from trackside.engine.trans_america.model.lattice import lines_apart
from trackside.engine.trans_america.rules.play import scores_if_counted


def test_colouring_a_track_keeps_the_junction_chosen_for_the_next():
    game = america("hub E9", "hub I6", vexation=True)
    (colour,) = game.rules.draft(game.view, "E9-E8@E9").toggles
    draft = game.rules.draft(game.view, colour.text)

    assert draft.move == "E9=E8"
    assert {key.text.split()[1][:2] for row in draft.keypad for key in row} == {"E9"}


@pytest.mark.parametrize("text", ["A2-A3", "A2-A3 A3=B3"])
def test_a_second_track_that_would_not_be_laid_is_not_promised(text):
    game = tiny("Ash Elm, Date Holly", vexation=True).play("hub A1", "hub D1", "A1-A2", "D1-D2")
    draft = game.rules.draft(game.view, text)

    assert "That ends the round, so a second track is not laid." in draft.prompt
    assert game.written(draft.move) == "A2-A3"


@pytest.mark.parametrize("hints", [True, False])
def test_a_draft_says_where_a_rival_is_next_to_it_and_when_it_joins_them(hints):
    game = tiny("Ash Fir, Date Holly, Birch Gum", hints=hints).play("hub A1", "hub C2")
    assert "which joins a rival's hub" in game.rules.draft(game.view, "hub C2").prompt
    assert "joins a rival's hub" in game.rules.suggest(game.view, "hub C2")[0].detail
    game.play("hub D3", "A1-A2", "C2-C3 C3-B2", "D3-C3")

    def prompt(text):
        return game.rules.draft(game.view, text).prompt

    assert "rival" not in prompt("@A1")
    assert "Next to A2: a rival's network at B2." in prompt("@A2")
    assert "Next to B1: a rival's network at B2 and C2." in prompt("A1-B1")
    assert "It joins" not in prompt("A1-B1")
    assert "It joins 2 rivals' networks." in prompt("A1-B1 B1-C2")
    assert "Next to" not in prompt("A2-B2")


def test_the_double_lines_that_a_second_track_cannot_take_are_named():
    game = tiny("Ash Fir, Date Holly").play("hub A3", "hub D1")

    def barred(text):
        return [note for note in game.rules.draft(game.view, text).notes if "Double" in note]

    assert barred("A3-A4") == ["Double line, so not this turn: `A4-A5`."]
    assert barred("") == barred("A3-A4@A3") == barred("A3-A4 A4-B4") == []


def test_double_lines_are_named_where_they_alone_lead_on_and_the_arrows_go_elsewhere():
    game = tiny("Ash Fir, Date Holly").play("hub C4", "hub D3", "C4-B3", "D3-D4")
    draft = game.rules.draft(game.view, "C4-D4")

    assert "Double lines, so not this turn: `D4-C5`" in draft.prompt
    assert "build from **D4" not in draft.prompt


def test_a_step_tells_the_cost_of_the_route_and_not_the_rule_again():
    game = america("hub E9", "hub I6")

    assert re.search(r"would then cost \d+\.\n", game.rules.draft(game.view, "E9-E8").prompt)


def test_lines_apart_are_the_fewest_on_a_board_without_gaps():
    board = tiny("Ash Fir, Date Holly").setup.board

    for start, ends in nx.all_pairs_shortest_path_length(board.graph):
        assert {end: lines_apart(start, end) for end in ends} == ends


def check_preview(game, draft, detail):
    """Whether the figures were compared. A rival may be finished, which cuts the move short."""
    seat, before = game.view.seat, game.position
    step = play_text(game.rules, game.state, seat, draft.move)
    after = next((e.position for e in step.events if e.kind == "round_ended"), step.state.position)
    if "joins all your cities" in draft.prompt:
        assert after.shortfalls
    if str(step.played) != draft.move:
        assert after.shortfalls[seat].loss or "second track is not laid" in draft.prompt
        return False
    scores = after.scores if after.shortfalls else scores_if_counted(game.setup, step.state)
    for pattern, text in (r"would then cost (\d+)", draft.prompt), (r"(\d+) to go", detail):
        told = re.search(pattern, text)
        if told or "joins all" in text or text == draft.prompt:
            assert (int(told[1]) if told else 0) == before.scores[seat] - scores[seat]
    if left := re.search(r"Coloured tracks left: (\d)", draft.prompt):
        assert int(left[1]) == after.rails.coloured_left(seat)
    return True


@pytest.mark.parametrize("seed", range(4))
def test_every_figure_of_a_preview_is_what_the_move_does_and_no_track_is_lost(seed):
    game = america(
        "hub E9", "hub I6", "hub G11", hands=(WEST, EAST, THIRD), vexation=bool(seed % 2)
    )
    chance, compared = Random(seed), 0
    while not game.position.round:
        draft = game.rules.draft(game.view, "")
        for _ in range(4):
            groups = [*(menu.choices for menu in draft.menus), *draft.keypad, draft.toggles]
            assert all(len({each.label for each in group}) == len(group) for group in groups)
            if not any(groups):
                break
            picked = chance.choice(chance.choice([group for group in groups if group]))
            so_far, draft = draft.move or "", game.rules.draft(game.view, picked.text)
            if picked not in groups[-1]:
                assert (draft.move or "").startswith(so_far)
            if draft.move:
                compared += check_preview(game, draft, picked.detail)
        game.play(str(random_move(game.rules, game.view, chance)))
    assert compared > 30

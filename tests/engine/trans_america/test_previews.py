"""A draft's screens against what the move then does, and against what the player has chosen."""

import re
from random import Random

import pytest

from tests.support.trans_america import EAST, THIRD, WEST, america, random_move, tiny
from trackside.engine.game import play_text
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

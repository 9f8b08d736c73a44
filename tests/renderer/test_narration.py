"""Moves, phases and scores in words."""

import re

import pytest

from tests.support.tramways import opening, staged
from tests.support.trans_america import tiny
from trackside.engine.options import choose_options
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.events import Moved, PhaseBegan
from trackside.engine.tramways.model.state import Phase

pytestmark = pytest.mark.quick


def last_move(game):
    moved = [event for event in game.events if isinstance(event, Moved) and not event.forced]
    return game.match.presenter.tell(moved[-1]).partition("** ")[2]


def auction(hand):
    game = staged("town", hand, "", phase=Phase.AUCTION)
    return game.stage_player(0, money=9).stage_player(1, money=9)


@pytest.mark.parametrize(
    ("bids", "told"),
    [
        (["bid 3"], "bid $3. (−$3)"),
        (["bid 2 with 201"], "bid $2, all of it paid by card."),
        (["bid 3 with 201"], "bid $3, $2 of it paid by card. (−$1)"),
        (["bid 2 with 201", "bid 3", "bid 5"], "bid $5, $2 of it paid by card. (−$3)"),
    ],
)
def test_a_bid_says_what_cards_paid(bids, told):
    assert last_move(auction("money2" if "with" in bids[0] else "").play(*bids)) == told


def test_a_card_that_is_taken_is_described():
    game = staged("town", "", "", phase=Phase.PICKS, offer=(238, 302, 303))

    assert last_move(game.play("pick 238")) == "took card 238.\n-# Strip, Calm"


@pytest.mark.parametrize(
    ("game", "move", "told"),
    [
        (lambda: opening("new-york", 2), "pick 15", "**a pick of Parcel 15 (Canarsie)**"),
        (lambda: auction(""), "bid 1", "**a bid of $1** (−$1)"),
        (lambda: auction(""), "pass", "**a pass**"),
        (lambda: staged("town", ""), "take money", "**Take $2**"),
        (
            lambda: staged("town", "rail3, industry"),
            "build home mill",
            "**a link between Home and Mill** (−1 worker), with 201 (Rail 3), 202 (Industry)",
        ),
    ],
)
def test_a_move_reads_as_a_thing_that_was_played(game, move, told):
    game = game()

    assert game.match.presenter.tell_move(game.view, game.written(move)) == told


def test_phases_are_explained_until_the_first_round_is_over():
    game = opening("new-york", 2).play_until(Phase.AUCTION, 3)
    phases = [event for event in game.events if isinstance(event, PhaseBegan)]
    tips = {(each.position.round, "-# " in game.match.presenter.tell(each)) for each in phases}

    assert tips == {(0, True), (1, True), (2, False), (3, False)}


def test_the_scores_of_tramways_take_a_short_line_each():
    game = staged("town", "", "").lay(0, "home A2 A4 mill")
    heading, *lines = game.match.presenter.standing(game.position).splitlines()

    assert heading == "Round 1, two more actions · in brackets, the score if it ended now"
    assert [line[:3] + line.partition("** ")[2] for line in lines] == [
        "-# 0 HP (2), $3, stress 1, 2 workers",
        "-# 0 HP (−1), $3, stress 1, 2 workers",
    ]


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("A2-A3 A2-B2", "laid `A2-A3` to Elm, and `A2-B2`."),
        ("A2-B2 A2-A3", "laid `A2-B2`, and `A2-A3` to Elm."),
        ("A2-B2 B2-B3", "laid `A2-B2 B2-B3` near Elm."),
    ],
)
def test_a_city_is_told_with_the_track_that_reaches_it(move, told):
    game = tiny("Ash Holly, Date Fir").play("hub A2", "hub D1", move)

    assert game.match.presenter.tell(game.events[-1]).endswith(told)


def test_an_option_for_a_game_that_has_none_is_to_be_left_out():
    with pytest.raises(Refusal, match="It takes none, so leave it out"):
        choose_options((), {"points": 5})


def test_the_figures_of_trans_america_say_what_they_count():
    game = tiny("Ash Elm, Date Holly", "Ash Elm, Date Holly", vexation=True)
    presenter = game.play("hub A1", "hub D1", "A1=A2").match.presenter
    standing = presenter.standing(game.position)
    ended = next(e for e in game.play("D1-D2", "A2-A3").events if e.kind == "round_ended")

    assert "13 points (2 coloured tracks left) · " in standing
    assert "joined all their cities, and stays at **13**" in presenter.tell(ended)
    lost = "lost 5 points for the track that they still lacked"
    assert f"{lost}, and falls to **8**" in presenter.tell(ended)
    assert lost in presenter.picture(ended.position).alt


def test_hp_are_bought():
    game = staged("paris", "strip").stage_player(money=15).play("trip marais plantes buy 5")

    assert last_move(game).endswith(", buying 5 HP for $15")


def test_the_final_standing_of_tramways_goes_by_score_and_then_by_cash():
    game = staged("paris", phase=Phase.OVER, order=(0, 1, 2), queue=())
    game.stage_player(1, hp=9, money=1).stage_player(2, hp=9, money=2)
    presenter = game.match.presenter

    assert re.findall(r"(\S+) HP, \$(\d)", presenter.standing(game.position)) == [
        ("8", "2"),
        ("8", "1"),
        ("−1", "3"),
    ]
    assert re.findall(r"for \$(\d)", presenter.tell(PhaseBegan(game.position))) == ["2", "1", "3"]


def test_trans_america_writes_a_true_minus_and_ends_with_the_winner_first():
    game = tiny("Date Holly, Ash Elm", points=3).play("hub D1", "hub A1", "D1-D2", "A1-A2-A3")
    presenter = game.match.presenter
    ended = next(event for event in game.events if event.kind == "round_ended")

    assert "falls to **−2**" in presenter.tell(ended)
    assert re.findall(r"(\S+) points", presenter.standing(game.position)) == ["3", "−2"]
    assert "−2 points" in presenter.picture(game.position).alt

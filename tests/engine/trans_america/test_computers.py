"""The `normal` and `hard` computer players, the second opinion and the progress of a game."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import EAST, THIRD, WEST, Game, america, grid, map_of, tiny
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.game import COMPUTERS

LEVELS = ("normal", "hard")
TABLES = [
    (each.info.id, players)
    for each in shipped().maps
    if each.game.id == "trans-america"
    for players in range(each.info.min_players, each.info.max_players + 1)
]


def moves(game, level="hard", seeds=6):
    return [game.rules.computer_move(level, game.view, Random(seed)) for seed in range(seeds)]


def choices(game, level="hard"):
    return set(map(str, moves(game, level)))


def plain(rows, columns, hands, *, vexation=False, **piles):
    """A game on a board of single lines. A city is named after its junction: `TownA1`."""
    cities = [
        {"name": f"Town{at}", "color": colour, "at": at}
        for colour, pile in piles.items()
        for at in pile.split()
    ]
    document = {"id": "plain", "junctions": grid(rows, columns), "doubles": {}, "cities": cities}
    deal = [[f"Town{at}" for at in hand.split()] for hand in hands.split(",")]
    return Game(map_of(document), deal, vexation=vexation)


def with_scores(game, *scores):
    game.state = replace(game.state, position=replace(game.position, scores=scores))
    return game


def play_round(rules, levels, seed):
    state, chance, played = rules.start(seed)[0], Random(seed), []
    while (seat := state.position.to_move) is not None and not state.position.round:
        played.append(rules.computer_move(levels[seat], rules.private_view(state, seat), chance))
        state = rules.apply(state, seat, played[-1]).state  # refuses an illegal move
        assert len(played) < 200
    return state, played


def test_the_levels_come_weakest_first():
    assert list(COMPUTERS) == ["easy", "normal", "hard"]


@pytest.mark.parametrize(("number", "table"), list(enumerate(TABLES)), ids=str)
def test_they_play_a_legal_round_at_every_table(number, table):
    map_id, players = table
    # Seven sizes a map, so every map and every size meets all four pairs of rules.
    vexation, box_rules = list(product((False, True), repeat=2))[number % 4]
    options = {"vexation": vexation, "box_rules": box_rules, "hints": number % 3 > 0, "points": 1}
    levels = ["hard", "normal", *["easy"] * (players - 2)]
    Random(number).shuffle(levels)

    state, played = play_round(shipped().find(map_id).match(players, options).rules, levels, number)

    assert state.position.shortfalls or state.position.round == 1
    assert any("=" in str(move) for move in played) == vexation


@pytest.mark.parametrize("level", LEVELS)
def test_with_all_their_cities_taken_they_find_another_hub(level):
    game = tiny("Birch Fir, Cedar Gum, Ash Elm", box_rules=True).play("hub Ash", "hub Elm")

    assert choices(game, level) == {"hub A2"}


@pytest.mark.parametrize("level", LEVELS)
def test_taking_over_a_stray_hub_they_head_for_their_route(level):
    game = tiny("Ash Elm, Birch Fir").play("hub D6", "hub B6")

    for move in moves(game, level):
        assert int(move.tracks[-1].end[1]) < 6


@pytest.mark.parametrize("level", LEVELS)
def test_neither_the_hidden_hands_nor_the_hints_change_a_move(level):
    opening = ("hub Omaha", "hub I6", "hub F12", "E9-E8", "I6-I7", "F12-F13")
    for length in (0, 3, 6):
        games = (
            america(*opening[:length], hands=(WEST, EAST, THIRD)),
            america(*opening[:length], hands=(WEST, THIRD, EAST)),
            america(*opening[:length], hands=(WEST, EAST, THIRD), hints=False),
        )
        first, *others = (moves(game, level, seeds=2) for game in games)
        assert others == [first, first]


def sample_round():
    rules = shipped().find("australia").match(3, {"vexation": True}).rules
    return ", ".join(map(str, play_round(rules, ["hard", "normal", "hard"], 5)[1]))


def test_a_seed_gives_the_same_game_in_any_process():
    # The other process hashes strings differently, and has numpy's newer CPU routines turned off.
    script = f"import runpy; print(runpy.run_path({__file__!r})['sample_round']())"
    settings = {
        "PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1",
        "PYTHONPATH": os.pathsep.join(sys.path),
        "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
    }
    other = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, **settings},
        capture_output=True,
        text=True,
        check=True,
    )

    assert other.stdout.strip() == sample_round() == sample_round()


@pytest.mark.parametrize("level", LEVELS)
def test_they_finish_when_they_can(level):
    game = tiny("Ash Elm, Date Holly").play("hub Ash", "hub Date")

    assert choices(game, level) == {"A1-A2 A2-A3"}


@pytest.mark.parametrize("level", LEVELS)
def test_they_finish_with_two_separate_tracks(level):
    game = tiny("Ash Elm, Date Holly").play("hub A2", "hub Date")

    assert choices(game, level) <= {"A2-A1 A2-A3", "A2-A3 A2-A1"}


def crossing(opening):
    """The player needs a spur north to A3, and the row E, which the rival must cross too."""
    piles = {"red": "A3 E1 F1", "blue": "E10 E14 F14"}
    return plain("ABCDEFG", 14, "A3 E10, E1 E14", **piles).play(*opening)


@pytest.mark.parametrize("level", LEVELS)
def test_they_leave_shared_track_to_the_rival(level):
    game = crossing(["hub E5", "hub E14"])

    assert choices(game, level) == {"E5-D4 D4-C4"}


def two_arms(hands):
    """From E10 the player needs both arms of row E. Each rival's route may cover one of them."""
    piles = {"red": "E4 D1 F1 D18 F18", "blue": "E16 D9 F9 D10 F10"}
    return plain("ABCDEFG", 19, hands, **piles)


def eastward(game):
    """The share of its tracks that go on the eastern arm."""
    ends = [track.end for move in moves(game, seeds=20) for track in move.tracks]
    return sum(int(end[1:]) > 10 for end in ends) / len(ends)


def test_hard_builds_where_the_rivals_hub_shows_that_they_will_not():
    assert eastward(two_arms("E4 E16, D1 D10").play("hub E10", "hub D1")) == 1
    assert eastward(two_arms("E4 E16, D18 D10").play("hub E10", "hub D18")) == 0


def test_hard_lets_the_rival_pay_for_joining_their_networks():
    game = crossing(["hub E6", "hub E9", "E6-E5", "E9-E8"])

    for move in moves(game):
        assert all(track.end[0] < "E" for track in move.tracks)


def test_hard_starts_on_the_part_of_its_route_that_only_it_needs():
    assert all(move.at[0] in "ABCD" for move in moves(crossing([])))


@pytest.mark.parametrize("level", LEVELS)
def test_they_colour_track_that_a_rival_needs(level):
    piles = {"red": "B1 A1 C1", "blue": "B12 A12 C12"}
    game = plain("ABC", 12, "B1 B12, A1 A12", vexation=True, **piles).play("hub B6", "hub A1")

    assert all(any(track.coloured for track in move.tracks) for move in moves(game, level))


@pytest.mark.parametrize("level", LEVELS)
def test_they_keep_their_colours_where_no_rival_goes(level):
    piles = {"red": "A1 H1 I1", "blue": "A12 H12 I12"}
    game = plain("ABCDEFGHI", 12, "A1 A12, I1 I12", vexation=True, **piles).play("hub A6", "hub I1")

    assert not any("=" in move for move in choices(game, level))


def test_hard_would_rather_help_the_trailer_than_the_leader():
    game = two_arms("E4 E16, D1 D10, D18 F10").play("hub E10", "hub D1", "hub D18")

    assert eastward(with_scores(game, 20, 40, 15)) > 0.7
    assert eastward(with_scores(game, 20, 15, 40)) < 0.3


def test_hard_does_not_end_a_game_that_it_would_lose():
    def finishes(*scores):
        piles = {"red": "A1 C1 E1 G1", "blue": "A3 C10 E10 G10"}
        game = plain("ABCDEFG", 10, "A1 A3, C1 C10, G1 G10", **piles)
        with_scores(game.play("hub A1", "hub C1", "hub G1"), *scores)
        return {str(move) == "A1-A2 A2-A3" for move in moves(game)}

    assert finishes(9, 21, 9) == {False}  # the last would fall, and the leader win
    assert finishes(20, 21, 9) == {True}  # the last would fall, and the player win
    assert finishes(9, 21, 20) == {True}  # nobody would fall


def opinion(game, text, seed=0):
    return game.rules.second_opinion(game.view, game.rules.parse(game.view, text), Random(seed))


@pytest.mark.parametrize("opening", [(), ("hub Omaha", "hub I6")])
@pytest.mark.parametrize("vexation", [False, True])
def test_the_second_opinion_is_hards_move_and_finds_no_fault_with_it(opening, vexation):
    game = america(*opening, vexation=vexation)
    (best,) = moves(game, seeds=1)
    found = opinion(game, str(best))

    assert (found.move, found.loss) == (best, 0)
    assert game.rules.draft(game.view, found.draft).move == str(best)


def test_the_second_opinion_charges_more_for_a_worse_turn():
    game = crossing(["hub E5", "hub E14"])
    best, half, wasted = (opinion(game, t).loss for t in ("E5-D4 D4-C4", "E5-D4", "E5-F5 F5-G5"))

    assert best == 0
    assert 0.5 < half < 1.5 < wasted < 3


def test_the_second_opinion_charges_for_a_missed_finish_a_stray_hub_and_a_wasted_colour():
    piles = {"red": "A1 H1 I1", "blue": "A12 H12 I12"}
    aside = plain("ABCDEFGHI", 12, "A1 A12, I1 I12", vexation=True, **piles)
    aside.play("hub A6", "hub I1")

    assert opinion(tiny("Ash Elm, Date Holly").play("hub Ash", "hub Date"), "A1-A2").loss > 2
    assert opinion(america(), "hub K3").loss > opinion(america(), "hub Omaha").loss + 1
    assert opinion(aside, "A6=A7 A7-A8").loss > opinion(aside, "A6-A7 A7-A8").loss


def test_the_second_opinion_takes_a_track_between_two_junctions_of_the_network():
    game = america("hub Omaha", "hub I6", "E9-E8 E9-F8", "I6-I7")

    assert opinion(game, "E8-F8").loss > 0.5


def test_the_second_opinion_refuses_an_illegal_move():
    game = america("hub Omaha", "hub I6")
    with pytest.raises(Refusal, match="hub"):
        opinion(game, "I6-I7")


def test_progress_is_the_score_if_the_round_ended_now():
    game = tiny("Ash Elm, Cedar Gum", points=3)
    seen = [game.rules.progress(game.state)]
    for move in ("hub Ash", "hub Cedar", "A1-A2", "C1-C2", "A2-A3"):
        seen.append(game.rules.progress(game.play(move).state))

    # The last is of the next round, for which this record has no deal.
    assert seen == [(1, 0), (1, 0), (1, 0), (2, 0), (2, 1), (3, 1)]


def test_progress_does_not_charge_the_last_round_twice():
    game = tiny("Ash Elm, Cedar Gum", points=2).play("hub Ash", "hub Cedar", "A1-A2 A2-A3")

    assert game.position.game_over
    assert game.rules.progress(game.state) == game.position.scores == (2, -1)

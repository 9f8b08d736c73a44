"""Making moves by taps on the live board."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import EAST, THIRD, WEST, america, random_move, tiny
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.moves import LayTracks, Track
from trackside.engine.trans_america.rules.legality import Rule, Turn


def building(*moves, **options):
    return tiny("Ash Fir, Date Holly", **options).play("hub B3", "hub D1", *moves)


def tap(game, *places, text=""):
    """The step after some taps, each sent as the page sends it: by its target, if it has one."""
    step = game.rules.board_draft(game.view, text)
    for place in places:
        target = next((each for each in step.targets if each.at == place), None)
        following = game.rules.board_draft(game.view, step.text, place)
        assert target is None or game.rules.board_draft(game.view, target.text) == following
        step = following
    return step


def refusal_of(game, *places):
    with pytest.raises(Refusal) as raised:
        tap(game, *places)
    return raised.value


def mid_game(map_id, turns, **options):
    rules, chance = shipped().find(map_id).match(3, options).rules, Random(turns)
    state, _ = rules.start(turns)
    for _ in range(turns):
        view = rules.private_view(state, state.position.to_move)
        state = rules.apply(state, view.seat, random_move(rules, view, chance)).state
    return rules, rules.private_view(state, state.position.to_move)


def laid(move):
    return frozenset((track.line, track.coloured) for track in move.tracks)


@pytest.mark.parametrize(
    ("map_id", "turns", "options"),
    [
        ("america", 15, {}),
        ("europe", 13, {"hints": False}),
        ("australia", 26, {"vexation": True, "hints": False}),
    ],
)
def test_two_taps_reach_every_legal_black_turn_and_nothing_else(map_id, turns, options):
    rules, view = mid_game(map_id, turns, **options)
    fresh = Turn.of(rules.setup, view.position, view.seat)
    tracks = [Track(*line) for line in rules.setup.board.costs]
    legal = set()
    for first in (each for each in tracks if not fresh.network.isdisjoint(each.line)):
        if fresh.allows(first):
            turn = fresh.lay(first)
            seconds = (each for each in tracks if not turn.network.isdisjoint(each.line))
            legal.add(laid(turn.move))
            legal |= {laid(turn.lay(each).move) for each in seconds if _fits(turn, each)}

    reached = set()
    for target in rules.board_draft(view, "").targets:
        step = rules.board_draft(view, target.text)
        reached.add(laid(step.parsed))
        for second in step.targets:
            move = rules.parse(view, second.text)
            assert "-".join(move.tracks[-1].line) == second.at
            reached.add(laid(move))

    assert reached == legal
    assert len(legal) > 100


def _fits(turn, track):
    # Tracks that cannot fit are weeded out first, as wording a refusal is slow.
    free = track.line not in turn.rails.owners
    return free and turn.setup.board.costs[track.line] <= turn.allowance and turn.allows(track)


def test_every_free_junction_is_marked_for_the_hub_but_the_one_that_is_chosen():
    game = tiny("Ash Fir, Date Holly", box_rules=True).play("hub B3")
    free = set(game.setup.board.junctions) - {"B3"}

    assert {each.at for each in tap(game).targets} == free
    assert {each.at for each in tap(game, "C2").targets} == free - {"C2"}
    assert tap(game, "C2", "D6").move == "hub D6"
    assert tap(game, "C2", "C2") == tap(game)
    assert refusal_of(game, "B3").args == game.refusal("hub B3").args
    assert refusal_of(game, "A1-A2").args == game.refusal("A1-A2").args


@pytest.mark.parametrize(
    ("taps", "move"),
    [
        ("B2-B3 B1-B2", "B3-B2 B2-B1"),
        ("B1-B2", "B3-B2 B2-B1"),  # the far line, which one line joins on
        ("B2 B1", "B3-B2 B2-B1"),  # junctions that one line leads to
        ("B2-B3 B2-B3", None),
        ("B2-B3 B2", None),
        ("B2-B3 B1-B2 B1-B2", "B3-B2"),
        ("B2-B3 B1-B2 B2-B3", None),  # the second hung on the first
        ("B2-B3 B3-B4 B2-B3", "B3-B4"),
        ("B2-B3 B1-B2 A2-B2", "B3-B2 B2-A2"),
        ("B2-B3 B3-B4 B3-C3", "B3-B4 B3-C3"),
        ("B2-B3 B1-B2 B3-C3 C2-C3", "B3-C3 C3-C2"),
    ],
)
def test_what_taps_make_of_a_turn(taps, move):
    assert tap(building(), *taps.split()).move == move


def test_a_double_line_takes_the_place_of_a_full_turn_and_gives_way_to_any_line():
    game = building("B3-B4", "D1-D2")
    full = tap(game, "B2-B3", "B1-B2")

    assert next(each for each in full.targets if each.at == "B4-B5").detail.endswith(full.move)
    assert tap(game, "B4-B5", text=full.text).move == "B4-B5"
    assert tap(game, "B4-B5", "B2-B3").move == "B3-B2"


@pytest.mark.parametrize(
    ("taps", "typed", "rule"),
    [
        ("B3-B4", "B3-B4", Rule.OCCUPIED),
        ("D5-D6", "D5-D6", Rule.NOT_JOINED_TO_HUB),
        ("A3-B2", "A3-B2", Rule.NOT_JOINED_TO_HUB),  # two lines would join it on
        ("B2-B3 B4-B5", "B3-B2 B4-B5", Rule.TOO_MUCH_TRACK),
        ("B2-B3 D5-D6", "B3-B2 D5-D6", Rule.NOT_JOINED_TO_HUB),
    ],
)
def test_a_tap_is_refused_in_the_words_that_typing_it_would_be(taps, typed, rule):
    game = building("B3-B4", "D1-D2")
    refusal = refusal_of(game, *taps.split())

    assert refusal.rule == rule
    assert refusal.args == game.refusal(typed).args


@pytest.mark.parametrize(
    ("place", "rule"),
    [
        ("A4", Rule.AMBIGUOUS),
        ("B3", Rule.UNREADABLE),
        ("D6", Rule.UNREADABLE),
        ("A1-D6", Rule.NO_SUCH_JUNCTION),
    ],
)
def test_a_tap_that_means_no_one_line_is_told_where_to_tap(place, rule):
    refusal = refusal_of(building("B3-B4", "D1-D2"), place)

    assert refusal.rule == rule
    assert refusal.remedy.startswith("Tap ")


def test_a_seat_that_is_not_to_move_gets_no_step():
    game = building()
    with pytest.raises(Refusal) as raised:
        game.rules.board_draft(game.rules.private_view(game.state, 1), "")

    assert raised.value.rule == Rule.NOT_YOUR_TURN


def test_one_more_tap_colours_a_turn_in_any_way_and_a_later_tap_keeps_the_colour():
    game = building(vexation=True)
    step = tap(game, "B2-B3", "B1-B2")
    colourings = {
        str(LayTracks((Track("B3", "B2", one), Track("B2", "B1", other))))
        for one, other in product((False, True), repeat=2)
    }

    assert {step.text, *(each.text for each in step.toggles)} == colourings
    assert tap(game, "A2-B2", text="B3=B2 B2-B1").move == "B3=B2 B2-A2"
    assert not tap(building(), "B2-B3", "B1-B2").toggles


def test_both_tracks_are_not_offered_in_colour_when_one_is_left():
    step = tap(building("B3=B4 B3=A3", "D1-D2", vexation=True), "A2-A3", "A1-A2")

    assert [each.label for each in step.toggles] == ["Colour A3-A2", "Colour A2-A1"]


def test_a_step_says_what_discord_says_of_the_move_and_its_cost():
    game = america("hub E9", "hub F11")
    step = tap(game, "E8-E9", "E7-E8")
    told, cost, _ = step.prompt.split("\n")

    assert {told, cost} <= set(game.rules.draft(game.view, step.text).prompt.split("\n"))
    assert cost.startswith("Your cheapest route, dotted, would then cost")
    assert step.back == "E9-E8"


def test_a_first_track_that_ends_the_round_says_so():
    game = tiny("Ash Elm, Date Holly").play("hub A1", "hub D1", "A1-A2", "D1-D2")

    assert "ends the round, so a second track is not laid" in tap(game, "A2-A3").prompt


@pytest.mark.parametrize("hints", [True, False])
def test_only_with_hints_does_a_building_step_depend_on_the_hand(hints):
    game = america("hub E9", "hub F11", "E9-E8 E8-E7", "F11-F12", hints=hints)
    steps = [
        game.rules.board_draft(replace(game.view, hand=tuple(hand)), text)
        for text in ("", "E7-E6")
        for hand in (WEST, EAST, THIRD)
    ]

    assert (len({(step, step.preview) for step in steps}) == 2) != hints
    assert hints or steps[0].preview.focus == ("E7",)

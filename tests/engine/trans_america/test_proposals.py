"""The numbered moves that a turn opens on."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import america, random_move, tiny
from trackside.engine.draft import MAX_DRAFT_LENGTH, MAX_PROMPT_LENGTH, MAX_PROPOSALS
from trackside.engine.game import play_text
from trackside.engine.trans_america.model.events import NetworksJoined
from trackside.engine.trans_america.model.moves import LayTracks
from trackside.engine.trans_america.plans.route import least_points
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.trans_america.rules.play import shortfall
from trackside.engine.trans_america.rules.routes import Routes

TABLES = [("america", 2, False), ("europe", 4, True), ("north-america", 8, True)]


def labels(game):
    return [choice.label for choice in game.rules.propose(game.view, 0).proposals]


def moves(game):
    return [game.rules.propose(game.view, place).move for place in range(len(labels(game)))]


@cache
def turns(map_id, players, vexation):
    """The rules, and each turn of a round: its state, its view and a step for each proposal."""
    rules = shipped().find(map_id).match(players, {"vexation": vexation}).rules
    (state, _), chance, found = rules.start(3), Random(3), []
    while not state.position.round and not state.position.shortfalls:
        view = rules.private_view(state, state.position.to_move)
        count = len(rules.propose(view, 0).proposals)
        found.append((state, view, [rules.propose(view, place) for place in range(count)]))
        state = rules.apply(state, view.seat, random_move(rules, view, chance)).state
    return rules, found


@pytest.mark.parametrize("table", TABLES)
def test_each_proposal_is_listed_and_confirms_as_it_is_previewed(table):
    rules, found = turns(*table)
    for state, view, steps in found:
        assert 1 <= len(steps) <= MAX_PROPOSALS
        assert rules.propose(view, MAX_PROPOSALS) == steps[-1]
        for place, step in enumerate(steps):
            label = step.proposals[place].label
            assert (step.proposed, step.proposals) == (place, steps[0].proposals)
            assert label.startswith(f"{place + 1} ")
            assert re.findall(r"\*\*(.*)\*\* \(shown\)", step.prompt) == [label]
            assert all(each.label in step.prompt for each in step.proposals)
            assert len(step.prompt) <= MAX_PROMPT_LENGTH
            assert len(step.text) <= MAX_DRAFT_LENGTH
            assert len(step.keypad) <= 2
            assert (step.menus, step.toggles, step.back) == ((), (), None)
            assert rules.draft(view, step.text).move == step.move
            assert play_text(rules, state, view.seat, step.move) == rules.apply(
                state, view.seat, step.parsed
            )


@pytest.mark.parametrize("table", TABLES)
def test_a_proposal_says_what_it_leaves_and_the_first_leaves_the_least(table):
    rules, found = turns(*table)
    for _, view, steps in found[table[1] :]:
        left = []
        for step in steps:
            turn = Turn.of(rules.setup, view.position, view.seat)
            for track in step.parsed.tracks:
                turn = turn.lay(track)
            to_go = shortfall(rules.setup, turn.rails, view.seat, view.hand).loss
            told = f"leaves {to_go} to build" if to_go else "joins all your cities!"
            assert step.proposals[step.proposed].detail.endswith(told)
            left.append(least_points(turn, rules.setup.junctions_of(view.hand)))
        assert left[0] == min(left)


@pytest.mark.parametrize("table", TABLES)
def test_proposals_really_differ(table):
    _, found = turns(*table)
    for _, _, steps in found:
        names = [choice.label[2:] for choice in steps[0].proposals]
        assert len(set(names)) == len({step.move for step in steps}) == len(steps)
        laid = [{k.line for k in s.parsed.tracks} for s in steps if isinstance(s.parsed, LayTracks)]
        for place, lines in enumerate(laid):
            assert lines.difference(*laid[:place], *laid[place + 1 :])
    assert sum(len(steps) for *_, steps in found) > 2.5 * len(found)


@pytest.mark.parametrize("table", TABLES)
def test_a_move_says_how_many_rivals_it_joins_wherever_it_is_offered(table):
    rules, found = turns(*table)
    joins = 0
    for state, view, steps in found[table[1] :]:
        texts = [(step.move, step.proposals[step.proposed].detail) for step in steps]
        texts += [(step.move, rules.draft(view, step.move).prompt) for step in steps]
        texts += [(choice.text, choice.detail) for choice in rules.suggest(view)]
        for move, text in texts:
            events = play_text(rules, state, view.seat, move).events
            if all(event.kind != "round_ended" for event in events):
                joined = sum(len(e.others) for e in events if isinstance(e, NetworksJoined))
                told = re.search(r"joins (a|\d) rival", text)
                assert (int(told[1].replace("a", "1")) if told else 0) == joined
                joins += joined
    assert joins


def test_hubs_are_proposed_in_different_parts_of_the_route_and_one_near_a_rival():
    game = america("hub Memphis")
    distance = Routes(game.setup.board, game.position.rails, 1).distance
    sites = [move.split()[1] for move in moves(game)]

    assert len(sites) == 4
    assert min(distance(*pair) for pair in combinations(sites, 2)) >= 3
    assert min(sites, key=lambda site: distance(site, "J12")) == sites[1]
    assert (
        len(
            {
                re.search(r"leaves \d+", each.detail)[0]
                for each in game.rules.propose(game.view, 0).proposals
            }
        )
        == 1
    )


def test_tracks_are_named_by_different_cities_and_by_a_rivals_network():
    game = america("hub Omaha", "hub Chicago")

    # The way to Portland begins like that to Helena, and Winston's like Dallas's.
    assert labels(game) == [
        "1 Toward Helena",
        "2 Toward Dallas",
        "3 Dallas via F8",
        "4 Toward rival at Chicago",
    ]


def test_a_move_that_ends_the_round_comes_first_and_has_no_needless_track():
    game = tiny("Ash Elm, Date Holly").play("hub A1", "hub D1", "A1-A2", "D1-D2")

    assert (labels(game)[0], moves(game)[0]) == ("1 Finish at Elm", "A2-A3")


def test_a_proposed_track_is_coloured_in_one_tap():
    game = america("hub Omaha", "hub Chicago", vexation=True)
    step = game.rules.propose(game.view, 0)
    (row,) = step.keypad
    coloured = [game.rules.draft(game.view, choice.text).move for choice in row]

    assert [move.replace("=", "-") for move in coloured] == [step.move] * len(step.parsed.tracks)
    assert [move.count("=") for move in set(coloured)] == [1] * len(coloured)


def test_without_hints_nothing_is_proposed():
    game = america("hub Omaha", "hub Chicago", hints=False)

    assert not game.rules.proposes
    assert (
        game.match.draft(game.view, "?0")
        == game.rules.propose(game.view, 0)
        == game.rules.draft(game.view, "")
    )


def test_suggestions_begin_with_the_proposals_say_where_they_lead_and_repeat_little():
    game = america("hub Omaha", "hub Chicago")
    offered = game.rules.draft(game.view, "").menus[0].choices
    tracks = Counter(track for choice in offered for track in choice.text.split())

    assert [choice.text for choice in offered[:4]] == moves(game)
    assert offered[0].label == "Toward Helena: E9-E8 E8-E7"
    assert offered[3].label == "Toward rival at Chicago: E9-D9"
    assert max(tracks.values()) == 2
    assert game.rules.suggest(game.view, "E9-E8")[0].detail.startswith("toward Helena")

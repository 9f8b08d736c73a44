"""A table without hints: nothing that a player is offered depends on the advice."""

import re
from dataclasses import fields, replace
from functools import partial
from random import Random

import pytest

from tests.support.catalog import in_edition
from tests.support.tramways import Game, staged
from tests.support.tramways_taps import choices_of, wander
from trackside.engine.draft import proposal_text
from trackside.engine.tramways.advice import adviser
from trackside.engine.tramways.advice.weights import FIRST_EDITION, TUNED, Fit, Weights
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.plans.planner import TramwaysPlanner

OFF = {"hints": False}
ADVICE = re.compile(r"propos|advi[cs]e|suggest|I would|Why:|admin auto|for me", re.IGNORECASE)
# The weights of cards, cash and stress choose a payment. Those of a trip's links choose its route.
FINDING = {*FIRST_EDITION, "rivals_hp"} - {"new_card", "glut"}


def new_game(map_id, seed, options):
    return Game(in_edition(map_id, 2), 3, seed, options)


def views(game, every):
    """The views of some of the turns of a whole game, with at least one of each phase."""
    chance, seen = Random(1), set()
    while (phase := game.position.phase) is not Phase.OVER:
        if phase not in seen or len(game.moves) % every == 0:
            yield game.view
        seen.add(phase)
        game.play(game.rules.write(game.rules.computer_move("easy", game.view, chance)))


def offered(game, view):
    """What a player is offered before any route or payment is found, and all the words of it."""
    planner, chance = TramwaysPlanner(game.rules), Random(len(game.moves))
    drafts = [
        partial(game.match.draft, view),
        partial(game.match.board_draft, view),
        partial(planner.board_draft, view, ()),
    ]
    steps = [game.match.draft(view, proposal_text(0))]
    for draft in drafts:
        steps.append(first := draft(""))
        seconds = choices_of(first)
        steps += [draft(each.text) for each in chance.sample(seconds, min(2, len(seconds)))]
    plan = planner.menus(view, ())
    lists = [
        game.rules.suggest(view),
        game.rules.suggest(view, "b"),
        planner.suggest(view, ()),
        *plan.keypad,
        *(menu.choices for menu in plan.menus),
        # A move's menus hold routes and payments, of which a card that is lost is a part.
        *(choices_of(step) for step in steps if not step.move),
        *(step.targets for step in steps if step.move and "lose" not in step.move),
    ]
    choices = [[(each.text, each.label) for each in choices] for choices in lists]
    words = [plan.prompt, *(step.prompt for step in steps), *map(repr, lists), *map(repr, steps)]
    return choices, [re.sub(r"proposals=\(\), proposed=0", "", each) for each in words]


def reweighed(monkeypatch, seed, kept=()):
    chance = Random(seed)
    changed = {f.name: chance.uniform(-1, 3) for f in fields(Weights) if f.name not in kept}
    weights = replace(TUNED, **changed)
    monkeypatch.setattr(adviser, "fit_for", lambda _: Fit(weights, weights))


def differences(game, monkeypatch, every):
    """For each view: whether other weights change the choices, and those of advice any word."""
    for number, view in enumerate(views(game, every)):
        choices, words = offered(game, view)
        with monkeypatch.context() as patch:
            reweighed(patch, number)
            other_choices, _ = offered(game, view)
            reweighed(patch, number, kept=FINDING)
            _, other_words = offered(game, view)
        yield (choices, other_choices), (words, other_words)


@pytest.mark.parametrize("map_id", ["paris", "new-york"])
def test_what_is_offered_does_not_depend_on_the_weights_and_advises_nothing(map_id, monkeypatch):
    for choices, words in differences(new_game(map_id, 4, OFF), monkeypatch, every=13):
        assert choices[0] == choices[1]
        assert words[0] == words[1]
        assert not ADVICE.search("\n".join(words[0]))


def test_with_hints_it_does(monkeypatch):
    choices, words = next(differences(new_game("paris", 4, {}), monkeypatch, every=13))
    assert choices[0] != choices[1]
    assert words[0] != words[1]
    assert ADVICE.search("\n".join(words[0]))


@pytest.mark.parametrize("way", ["draft", "board_draft"])
def test_a_whole_game_can_be_played_by_buttons_or_taps(way):
    game, chance = new_game("paris", 2, OFF), Random(2)
    while game.position.phase is not Phase.OVER:
        *_, last = wander(partial(getattr(game.match, way), game.view), chance)
        game.play(last.move)
    assert {"pick", "bid", "build", "trip"} <= {move.split()[0] for move in game.moves}


def test_a_whole_round_can_be_planned_by_buttons():
    game = new_game("paris", 2, OFF).play_until(Phase.AUCTION)
    planner, orders = TramwaysPlanner(game.rules), ()
    while (offer := planner.menus(game.view, orders)).prompt:
        first, *_ = (*offer.keypad, *(menu.choices for menu in offer.menus))
        orders = planner.add(game.view, orders, first[0].text)
    titles = [line.partition(":")[0] for line in planner.outline(game.view, orders).lines]
    assert titles[:5] == ["Auction", "Card", "Action", "Action", "Action"]
    assert titles[-1] == "Administration"


def test_computers_and_the_review_are_as_with_hints():
    game, hinted = new_game("paris", 4, OFF), new_game("paris", 4, {}).rules
    for number, view in enumerate(views(game, every=13)):
        move = game.rules.computer_move("normal", view, Random(1))
        assert move == hinted.computer_move("normal", view, Random(1))
        if number in (0, 4):
            played = game.rules.parse(view, game.rules.suggest(view)[-1].text)
            opinion = game.rules.second_opinion(view, played, Random(1))
            assert opinion == hinted.second_opinion(view, played, Random(1))


def test_administration_opens_on_keeping_every_card_and_is_never_proposed():
    game = staged("town", "money3, worker", phase=Phase.ADMINISTRATION, options=OFF)
    assert game.rules.draft(game.view, "").move == game.written("admin keep")
    assert "without hints" in game.refusal("admin auto").why
    assert game.play("admin 201:money3").player().money > 3


def test_a_spoilt_order_stops_the_plan_with_no_move_in_its_place():
    for options, goes_on in ({}, True), (OFF, False):
        game = staged("town", "rail1 commerce, rail2 rail2 commerce", options=options)
        planner = TramwaysPlanner(game.rules)
        orders = planner.add(game.view, (), "build home shop")
        outcome = planner.follow(game.stage_player(0, workers=0).view, orders)
        assert "I could not play" in outcome.stopped
        assert bool(outcome.onward) == ("instead" in outcome.stopped) == goes_on


def test_a_record_names_hints_only_if_they_are_off():
    for options in {}, OFF:
        game = new_game("paris", 1, options)
        assert game.match.record(game.state, []).options == {"literal_sheet": False, **options}

"""Whole games of Tramways on the live board, by random taps."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from tests.support.catalog import every_edition
from tests.support.tramways import Game
from tests.support.tramways_taps import choices_of, wander
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.menus.places import place_of, spots
from trackside.engine.tramways.model.moves import (
    Administer,
    Build,
    Construct,
    Trip,
    UpgradeBuilding,
)
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.model.writing import write_deed
from trackside.engine.tramways.plans.planner import TramwaysPlanner

MAPS = [name for name, each in every_edition().items() if each.game.id == "tramways"]


def new_game(name, seed):
    return Game(every_edition()[name], max(2, every_edition()[name].info.min_players), seed)


def check_places(game, view, step):
    presenter = game.match.presenter
    rows = *presenter.table_cards(view.position), *presenter.own_cards(view, step)
    cards = {card.place for row in rows for card in row.cards}
    for target in step.targets:
        assert presenter.shapes_of(target.at) or target.at in cards, target
    labels = [target.label for target in step.targets]
    assert len(labels) == len(set(labels))


def steps_toward(draft, board, deed):
    """The steps that make a deed: a link space by space, and all else within a few choices."""
    step = draft("")
    if isinstance(deed, Build):
        steps = [step]
        for space in deed.path:
            targets = (t for each in steps for t in each.targets if t.at == place_of(board, space))
            steps = [draft(target.text) for target in targets]
        return steps
    if isinstance(deed, Trip):
        for site in deed.start, deed.end:
            at = (t for t in step.targets if t.at == f"site:{site}" and "build" not in t.text)
            step = draft(next(at).text)
        rewards = [step, *(draft(c.text) for c in entries(step, "Take something else there"))]
        return [*rewards, *(draft(c.text) for s in rewards for c in entries(s, "Go another way"))]
    words = write_deed(board, deed)
    if isinstance(deed, Construct | UpgradeBuilding):
        step = draft(next(t.text for t in step.targets if t.at == f"site:{deed.site}"))
    return [step, *(draft(choice.text) for choice in choices_of(step) if choice.text == words)]


def entries(step, title):
    return [choice for menu in step.menus if menu.title == title for choice in menu.choices]


@pytest.mark.parametrize("name", MAPS)
def test_whatever_a_computer_does_before_administration_can_be_done_by_taps(name):
    game, chance = new_game(name, 3), Random(3)
    while game.position.phase is not Phase.OVER:
        move = game.rules.computer_move("easy", game.view, chance)
        if not isinstance(move.deed, Administer):
            steps = steps_toward(partial(game.match.board_draft, game.view), game.board, move.deed)
            assert move.deed in [step.parsed.deed for step in steps if step.move]
        game.play(game.rules.write(move))


def tap_astray(draft, step, board, chance):
    """Taps a site and any other place, and checks that a step that comes of it can be had again."""
    places = list(spots(board))
    for place in chance.choice([p for p in places if "site" in p]), chance.choice(places):
        with suppress(Refusal):
            after = draft(step.text, place)
            assert draft(after.text) == after


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("seed", [1])
def test_a_game_is_played_by_taps_and_confirm_plays_what_was_shown(name, seed):
    game, chance = new_game(name, seed), Random(seed)
    while game.position.phase is not Phase.OVER:
        view = game.view
        draft = partial(game.match.board_draft, view)
        for step in wander(draft, chance):
            check_places(game, view, step)
        tap_astray(draft, step, game.board, chance)
        in_discord = game.match.draft(view, step.text)
        assert step.move
        assert (in_discord.parsed, in_discord.move) == (step.parsed, step.move)
        game.play(step.move)

    assert {"pick", "bid", "build", "trip"} <= {move.split()[0] for move in game.moves}


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("seed", [2])
def test_orders_given_by_taps_are_accepted_and_followed(name, seed):
    game, chance = new_game(name, seed), Random(seed)
    planner, orders, followed = TramwaysPlanner(game.rules), (), set()
    while game.position.round < 3:
        view = game.state.view(0)
        if 0 not in game.position.to_move:
            for _ in range(5):
                draft = partial(planner.board_draft, view, orders)
                if not (choices_of(first := draft("")) or first.move):
                    break
                *_, step = wander(draft, chance)
                check_places(game, view, step)
                tap_astray(draft, step, game.board, chance)
                orders = planner.add(view, orders, step.move)
        elif game.seat == 0:
            outcome = planner.follow(view, orders)
            orders = outcome.rest
            if outcome.move:
                followed.add(game.position.phase)
                game.play(outcome.move)
                continue
        game.play(game.rules.write(game.rules.computer_move("easy", game.view, chance)))

    assert {Phase.DRAFT, Phase.LAST_ACTIONS, Phase.ADMINISTRATION} <= followed

"""What must hold for plans on every shipped map, seen only through the protocols."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.support.catalog import every_edition
from tests.support.trans_america import random_move
from trackside.engine.game import MAX_MOVE_LENGTH, play_text
from trackside.engine.plan import MAX_ORDERS
from trackside.engine.refusal import Refusal

MOVES = 70
every_map = pytest.mark.parametrize("map_id", every_edition())
JUNK = (
    *("route", "hub", "pass", "bid", "up", "to", "max", "pick", "or", "cash", "admin", "build"),
    *("trip", "with", "lose", "toward", "extend", "discard", "all", "stopped", "seat9", "0"),
    *("99999", "7", "201", "٣", "²", ";", ":", "=", "-", "@everyone", "`", "<@1>", "Z99", "A1"),
    *("\n", "\x00", "*", "é", "$"),
)


def garbled(text, chance):
    words = text.replace("-", " - ").split()
    for _ in range(chance.randrange(1, 3)):
        at = chance.randrange(len(words) + 1)
        words[at : at + chance.randrange(2)] = [chance.choice([*JUNK, *words])]
    return " ".join(words)


def own_move(match, view, chance):
    if "vexation" in match.options:
        return random_move(match.rules, view, chance)
    return match.rules.computer_move("easy", view, chance)


@cache
def planned_game(map_id):
    """All seats plan at random, in and out of turn. Returns every consultation of a plan."""
    game_map, chance = every_edition()[map_id], Random(map_id)
    options = {"vexation": True} if game_map.game.id == "trans-america" else {}
    match = game_map.match(max(game_map.info.min_players, 3), options)
    rules, round_of = match.rules, game_map.game.round_of
    planner, state = game_map.game.planner(rules), rules.start(7)[0]
    plans, consulted = dict.fromkeys(range(len(match.names)), ()), []
    while len(consulted) < MOVES and (waiting := rules.to_move(state)):
        seat = chance.choice(list(plans))
        view = rules.private_view(state, seat)
        if offered := planner.suggest(view, plans[seat]):
            text = chance.choice(offered[: chance.choice((2, 8, 25))]).text
            plans[seat] = planner.add(view, plans[seat], text)
        if chance.random() < 0.1:
            plans[seat] = tuple(order for order in plans[seat] if chance.random() < 0.6)

        seat = chance.choice(waiting)
        view = rules.private_view(state, seat)
        outcome = planner.follow(view, plans[seat])
        consulted.append((state, seat, plans[seat], outcome))
        plans[seat], before = outcome.rest, round_of(rules.public_view(state))
        move = outcome.move or rules.write(own_move(match, view, chance))
        state = play_text(rules, state, seat, move).state
        if round_of(rules.public_view(state)) != before:
            plans = dict.fromkeys(plans, ())
    return match, planner, consulted


def samples(map_id, every):
    match, planner, consulted = planned_game(map_id)
    for state, seat, orders, _ in consulted[::every]:
        yield planner, match.rules.private_view(state, seat), orders


@every_map
def test_a_planned_move_is_always_legal(map_id):
    outcomes = [outcome for *_, outcome in planned_game(map_id)[2]]  # it has played them all

    assert sum(bool(outcome.move) for outcome in outcomes) > MOVES / 5
    assert not any(outcome.move and outcome.stopped for outcome in outcomes)


@every_map
def test_any_order_can_be_cancelled_and_the_rest_still_shown_and_followed(map_id):
    for planner, view, orders in samples(map_id, 4):
        for gone in range(len(orders) + 1):
            left = orders[:gone] + orders[gone + 1 :]
            lines = planner.outline(view, left).lines

            assert len(lines) == len(left)
            assert all(0 < len(line) < 300 and "\n" not in line for line in lines)
            assert len(planner.follow(view, left).rest) <= len(left)


@every_map
def test_any_text_is_taken_or_refused_and_never_repeated_raw(map_id):
    chance, fates = Random(map_id), Counter()
    for planner, view, orders in samples(map_id, 7):
        offered = [choice.text for choice in planner.suggest(view, ())] or ["pass"]
        for attempt in range(12):
            text = garbled(chance.choice(offered), chance)
            if attempt < 2:
                for choice in planner.suggest(view, orders, text)[:3]:
                    assert planner.add(view, orders, choice.label)
            try:
                plan = planner.add(view, orders, text)
                said = " ".join([*plan, *planner.outline(view, plan).lines])
                said += planner.follow(view, plan).stopped
                fates["taken"] += 1
            except Refusal as refusal:
                said = str(refusal)
                fates["refused"] += 1
            assert not any(mark in said for mark in ("@everyone", "<@", "\x00")), text
    assert len(fates) == 2


@every_map
def test_every_suggestion_fits_discord_and_is_taken(map_id):
    for planner, view, orders in samples(map_id, 18):
        offered = planner.suggest(view, orders)

        assert len({choice.text for choice in offered}) == len(offered) <= 25
        for choice in offered:
            assert choice.label == choice.text
            assert len(choice.text) <= 100
            assert planner.add(view, orders, choice.text)


def with_others_secrets_changed(state, seat):
    def swapped(piles):
        others = [pile for other, pile in enumerate(piles) if other != seat][::-1]
        return (*others[:seat], piles[seat], *others[seat:])

    if hasattr(state, "deals"):
        return replace(state, deals=tuple(map(swapped, state.deals)), seed=99)
    decks = tuple(deck[::-1] for deck in swapped(state.decks))
    return replace(state, hands=swapped(state.hands), decks=decks, auction_deck=())


@every_map
def test_a_plan_does_not_depend_on_the_secrets_of_others(map_id):
    match, _, consulted = planned_game(map_id)
    planner = match.map.game.planner(match.rules)
    for state, seat, orders, outcome in consulted[MOVES // 2 :: 3]:
        other = with_others_secrets_changed(state, seat)

        assert other != state
        assert planner.follow(match.rules.private_view(other, seat), orders) == outcome


@pytest.mark.parametrize(
    ("map_id", "opening", "order"), [("america", "hub E9;", "E{0}-E{1}"), ("paris", "", "pick {0}")]
)
def test_a_plan_and_its_text_have_limits(map_id, opening, order):
    match, planner, consulted = planned_game(map_id)
    view = match.rules.private_view(consulted[0][0], 0)
    orders = [order.format(number, number + 1) for number in range(1, MAX_ORDERS + 2)]

    for text, rule in (
        (opening + ";".join(orders), "too-many-orders"),
        ("1" * (MAX_MOVE_LENGTH + 1), "too-long"),
        (" ; ", "unreadable"),
    ):
        with pytest.raises(Refusal) as raised:
            planner.add(view, (), text)
        assert raised.value.rule == rule

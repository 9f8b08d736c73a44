"""Plans by buttons, and going on after a stop."""

from collections import Counter
from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.plans import Plan
from tests.support.trans_america import WEST, america, random_move, tiny
from trackside.engine.game import play_text
from trackside.engine.plan import PlanMenus


def menus(plan):
    return plan.planner.menus(plan.view, plan.orders)


def choices(offered):
    return [
        each for group in (*offered.keypad, *(m.choices for m in offered.menus)) for each in group
    ]


def test_the_first_button_plans_the_rest_of_the_round_and_then_nothing_is_offered():
    plan = Plan(america("hub Omaha"))
    first = menus(plan).keypad[0][0]

    assert (first.label, first.text) == ("Keep building for me", "route")
    assert menus(plan.add(first.text)) == PlanMenus()


def test_before_the_hub_the_first_button_says_where_it_puts_one():
    plan = Plan(america(), seat=1)
    offered = menus(plan)
    hub, route = plan.add(offered.keypad[0][0].text).outline.lines

    assert hub.removeprefix("Hub at ").removesuffix(".") in offered.prompt
    assert route.startswith("Route to all your cities")


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize("moves", [(), ("hub Omaha",)])
def test_the_prompt_is_one_line_of_a_phone(moves, hints):
    assert 0 < len(menus(Plan(america(*moves, hints=hints))).prompt) <= 40


def test_own_cities_come_first_and_every_other_can_be_chosen():
    game = america("hub Omaha", "hub Chicago")
    plan = Plan(game, "route Dallas")
    names = [choice.label for menu in menus(plan).menus for choice in menu.choices]

    assert set(names[:3]) == set(WEST) - {"Omaha", "Dallas"}
    assert set(names) >= game.setup.cities.keys() - {"Omaha", "Dallas", "Oklahoma City"}


def test_without_hints_no_cost_is_told_and_no_city_ranked():
    offered = menus(Plan(america("hub Omaha", hints=False)))

    assert not offered.keypad
    assert [each.label for each in choices(offered)[:4]] == [
        "Dallas",
        "Helena",
        "Portland",
        "Winston",
    ]
    assert "point" not in repr(offered)
    assert {each.text[:3] for each in choices(menus(Plan(america(hints=False))))} == {"hub"}


def test_the_route_to_all_cities_takes_a_cheaper_way_without_asking():
    game = tiny("Ash Holly, Date Fir").play("hub A1", "hub D1")
    plan = Plan(game, "route")
    agreed = plan.orders[0].split(":")[2].split()
    game.play("A1-B1", "D1-D2 D2-D3", "B1-C1", "D3-D4")

    assert plan.move().split()[0] == "C1-D1"
    assert "C1-D1" not in agreed


@pytest.mark.parametrize("hints", [True, False])
def test_a_hub_that_is_taken_goes_on_with_another(hints):
    game = tiny("Ash Holly, Date Fir", box_rules=True, hints=hints)
    plan = Plan(game, "hub B2; route Fir", seat=1)
    game.play("hub B2")
    why = plan.stop()
    hub = plan.add(plan.onward).move()

    assert f"Going on places your hub at {hub.split()[1]}" in why
    assert bool(plan.orders) == hints


@pytest.mark.parametrize("hints", [True, False])
def test_every_choice_is_taken_and_every_stop_goes_on_at_once(hints):
    match = (
        shipped().find("america").match(4, {"vexation": True, "box_rules": True, "hints": hints})
    )
    rules, chance, stops = match.rules, Random(2), Counter()
    planner, (state, _), plans = match.map.game.planner(rules), rules.start(2), [()] * 4
    while waiting := rules.to_move(state):
        seat = chance.randrange(4)
        view = rules.private_view(state, seat)
        offered = choices(planner.menus(view, plans[seat]))
        for choice in chance.sample(offered[:8], min(2, len(offered))):
            planned = planner.add(view, plans[seat], choice.text)
        if offered and len(plans[seat]) < 2:
            plans[seat] = planned

        (seat,), before = waiting, state.position.round
        view = rules.private_view(state, seat)
        outcome = planner.follow(view, plans[seat])
        if outcome.stopped:
            stops[outcome.stopped.rpartition(" Going on ")[2].split()[0]] += 1
            outcome = planner.follow(view, planner.add(view, outcome.rest, outcome.onward))
            assert outcome.move
        move = outcome.move or str(random_move(rules, view, chance))
        state, plans[seat] = play_text(rules, state, seat, move).state, outcome.rest
        if state.position.round != before:
            plans = [()] * 4

    assert {"takes", "builds"} <= stops.keys() <= {"takes", "builds", "places"}
    assert planner.menus(rules.private_view(state, 0), ()) == PlanMenus()

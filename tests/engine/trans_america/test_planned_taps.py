"""Giving orders by taps on the live board."""

from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import tiny
from trackside.engine.game import play_text
from trackside.engine.plan import MAX_ORDERS
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.plans.planner import TransAmericaPlanner


class Waiting:
    """The second seat, which holds Date D1 and Holly D6, while the first is to move."""

    def __init__(self, *moves, orders="", **options):
        self.game = tiny("Ash Fir, Date Holly", **options).play(*moves)
        self.planner = TransAmericaPlanner(self.game.rules)
        self.orders = self.planner.add(self.view, (), orders) if orders else ()

    @property
    def view(self):
        return self.game.rules.private_view(self.game.state, 1)

    def tap(self, *places, text=""):
        step = self.planner.board_draft(self.view, self.orders, text)
        for place in places:
            step = self.planner.board_draft(self.view, self.orders, step.text, place)
        return step

    def add(self, *places):
        self.orders = self.planner.add(self.view, self.orders, self.tap(*places).move)

    def refusal(self, *places):
        with pytest.raises(Refusal) as raised:
            self.tap(*places)
        return raised.value.rule


def test_a_hub_a_turn_and_a_route_are_planned_by_taps_and_then_played():
    seat = Waiting()
    seat.add("D1")
    seat.add("D1-D2", "D2-D3")
    seat.add("D6")

    for rival in ("hub A1", "A1-A2", "A2-A3", "A3-A4"):
        seat.game.play(rival)
        outcome = seat.planner.follow(seat.view, seat.orders)
        seat.game.play(outcome.move)
        seat.orders = outcome.rest

    assert seat.game.moves[1::2] == ["hub D1", "D1-D2 D2-D3", "D3-D4", "D4-D5"]


def test_the_lines_are_marked_from_the_end_of_the_plan_which_is_dotted():
    step = Waiting(orders="hub D1; D1-D2 D2-D3").tap("D3-D4")

    assert "C4-D4" in {each.at for each in step.targets}
    assert step.preview.planned == (("D1", "D2"), ("D2", "D3"))
    assert step.preview.cursor == "D1"
    assert step.move == str(step.preview.move) == "D3-D4"


def test_a_city_is_marked_for_a_route_which_is_told_as_the_plan_would_tell_it():
    seat = Waiting("hub A1", "hub D1")
    routes = [each for each in seat.tap().targets if each.label.startswith("Route")]
    step = seat.tap(text=routes[0].text)
    outline = seat.planner.outline(seat.view, seat.planner.add(seat.view, (), step.move))

    assert routes[0].label == "Route to Holly"
    assert "C1" not in {each.at for each in routes}  # it is at the end of a marked line
    assert step == seat.tap("D6")
    assert step.prompt.startswith(outline.lines[0])
    assert len(step.preview.planned) == 5
    assert "D6" not in {each.at for each in step.targets}


@pytest.mark.parametrize(
    ("taps", "order"),
    [
        ("B4", "route B4"),
        ("B4 B4", None),
        ("B4 D6", "route D6"),
        ("B4 D1-D2", "D1-D2"),
        ("D1-D2 B4", "route B4"),
        ("D1-D2 D2", None),
    ],
)
def test_what_taps_make_of_an_order(taps, order):
    assert Waiting("hub A1", "hub D1").tap(*taps.split()).move == order


def test_a_tap_that_can_be_no_order_is_refused():
    seat = Waiting("hub A1", "hub D1", orders="D1-D2")

    assert seat.refusal("D2") == "already-joined"
    assert seat.refusal("D1-D2") == "occupied"
    assert seat.refusal("A5-A6") == "not-joined-to-hub"
    assert Waiting().refusal("A1-A2") == "hub-first"


def test_typed_orders_are_previewed_even_if_taps_could_not_give_them():
    several = Waiting().tap(text="hub D1; route")
    apart = Waiting("hub A1", "hub D1").tap(text="A5-A6")

    assert several.move == "hub D1; route"
    assert several.prompt.startswith("Hub at D1 (Date).\nRoute to all your cities")
    assert apart.move == "A5-A6"
    assert "would stop the plan" in apart.prompt


def test_taps_go_on_from_before_a_route_that_has_stopped():
    seat = Waiting("hub A1", "hub D1", orders="route D6")
    seat.orders = (f"stopped {seat.orders[0]}",)
    seat.add("D1-D2")

    assert seat.orders == ("D1-D2",)


def test_a_plan_that_is_complete_or_full_has_no_targets():
    complete, full = Waiting(orders="hub D1; route"), Waiting("hub A1", "hub D1", orders="D1-D2")
    full.orders *= MAX_ORDERS

    for seat, why in ((complete, "reaches all your cities"), (full, "is full")):
        assert not seat.tap().targets
        assert why in seat.tap().prompt
        assert seat.tap().preview.planned
        assert seat.refusal("B2") == "nothing-to-plan"


def test_without_hints_a_route_is_marked_without_its_cost():
    def details(**options):
        targets = Waiting("hub A1", "hub D1", **options).tap().targets
        return " ".join(each.detail for each in targets)

    assert "points" in details()
    assert "points" not in details(hints=False)


@pytest.mark.parametrize("map_id", ["america", "europe", "australia"])
def test_whatever_is_marked_can_be_added_and_what_is_followed_is_legal(map_id):
    match = shipped().find(map_id).match(3, {"vexation": True, "points": 1})
    rules, planner, chance = match.rules, TransAmericaPlanner(match.rules), Random(1)
    (state, _), orders, followed = rules.start(1), (), 0
    while (seat := state.position.to_move) is not None and not state.position.round:
        view, move = rules.private_view(state, seat), None
        if seat == 2:
            outcome = planner.follow(view, orders)
            orders, move = outcome.rest, outcome.move
            followed += bool(move)
        else:
            own = rules.private_view(state, 2)
            step = planner.board_draft(own, orders, "")
            for _ in range(2 * bool(step.targets)):
                step = planner.board_draft(
                    own, orders, chance.choice(step.targets + step.toggles).text
                )
            orders = planner.add(own, orders, step.move) if step.move else orders
        state = play_text(
            rules, state, seat, move or str(rules.computer_move("easy", view, chance))
        ).state

    assert followed > 3

"""Queued moves and routes. Seat 0 plans, and seat 1 is played by hand."""

import pytest

from tests.support.plans import Plan
from tests.support.trans_america import america, tiny

pytestmark = pytest.mark.quick


def started(*hubs, **options):
    """Seat 0 holds Ash A1 and Holly D6; see `tiny_document` for the board."""
    return tiny("Ash Holly, Date Fir", **options).play(*(f"hub {at}" for at in hubs))


def test_queued_moves_are_played_in_turn_and_may_rely_on_each_other():
    game = started()
    plan = Plan(game, "ash; a1 a2 Elm ;A3 → B3;")

    assert plan.orders == ("hub A1", "A1-A2 A2-A3", "A3-B3")
    assert plan.move() == "hub A1"
    game.play("hub D1")
    assert plan.move() == "A1-A2 A2-A3"
    game.play("D1-D2")
    assert plan.move() == "A3-B3"
    assert plan.orders == ()


def test_a_queued_move_that_is_no_longer_legal_stops_the_plan_and_says_why():
    game = started("A1", "A3").play("A1-B1")
    plan = Plan(game, "A1-A2 A2-A3; A3-B3")
    game.play("A3-A2")

    why = plan.stop()

    assert "`A2-A3` already has one" in why
    assert "cancelled too" in why
    assert plan.orders == ()


def test_a_move_may_count_on_track_that_others_have_yet_to_lay():
    game = started("A1", "A3").play("A1-B1")
    plan = Plan(game, "B3-C3 A3-B3")

    assert "would stop the plan" in plan.outline.lines[0]
    game.play("A3-A2 A2-A1")
    assert plan.outline.lines == ("Lay `B3-C3 A3-B3`.",)
    assert plan.move() == "A3-B3 B3-C3"


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("A1-A3", "not-neighbours"),
        ("C1-C2 C2-C3 C3-C4", "too-much-track"),
        ("A1-A2; A2-A1", "occupied"),
        ("A1=A2", "no-vexation"),
        ("hub B2", "one-hub"),
        ("pass", "no-passing"),
        ("route Hollly", "no-such-junction"),
        ("route Z9", "no-such-junction"),
        ("route Ash", "already-joined"),
        ("route Elm Fir; route Elm", "already-joined"),
        ("route A1=A2", "unreadable"),
        ("route hub", "unreadable"),
        ("route A3 C1 A5 C2 A6 C3 B6 D1", "too-many-stops"),
    ],
)
def test_an_order_that_can_never_be_played_is_refused(typed, rule):
    assert Plan(started("A1", "D1")).refusal(typed).rule == rule


@pytest.mark.parametrize("typed", ["route", "route Elm", "A1-A2"])
def test_track_is_planned_after_a_hub(typed):
    assert Plan(started()).refusal(typed).rule == "hub-first"


def test_a_new_hub_takes_the_place_of_the_planned_one():
    assert Plan(started(), "hub A1; A1-A2").add("hub A2").orders == ("hub A2", "A1-A2")


@pytest.mark.parametrize("planned", ["", "hub Ash"])
@pytest.mark.parametrize(
    "typed", ["hub Ash; hub Elm", "Ash; A1-A2; A2", "hub Ash; route B1 B2 A3; route Elm"]
)
def test_orders_of_one_command_may_not_replace_each_other(planned, typed):
    assert Plan(started(), planned).refusal(typed).rule == "contradictory"


def test_an_order_that_is_only_repeated_contradicts_nothing():
    assert Plan(started(), "hub Ash; hub ash").orders == ("hub A1",)


@pytest.mark.parametrize(("hints", "offered"), [(True, 7), (False, 5)])
def test_few_hubs_are_offered_until_one_is_begun(hints, offered):
    plan = Plan(america(hints=hints))

    assert len(plan.suggestions()) == offered
    assert "hub E9" in plan.suggestions("hub e")


def test_the_hint_says_that_a_route_asks():
    assert "asks you before it changes its way" in Plan(started()).planner.hint


@pytest.mark.parametrize("typed", ["hub Helena", "nonsense"])
def test_an_example_starts_at_the_hub_and_not_on_track_that_is_only_planned(typed):
    game = america("hub E9", "hub Chicago")
    example = Plan(game, "route").refusal(typed).remedy.split("`")[1]

    assert game.written(example).startswith("E9-")


@pytest.mark.parametrize("hints", [True, False])
def test_the_examples_of_a_hub_and_a_route_are_taken(hints):
    game = started("A1", box_rules=True, hints=hints)
    plan = Plan(game, seat=1)

    assert game.written(game.refusal("A1-A2").remedy.split("`")[1]).startswith("hub")
    assert plan.add(plan.refusal("route Ash").remedy.split("`")[1]).orders
    assert Plan(game).add(Plan(game).refusal("route nowhere").remedy.split("`")[1]).orders


def test_a_hub_that_the_box_rules_have_closed_stops_the_plan():
    game = started(box_rules=True)
    plan = Plan(game, "hub B2; route", seat=1)
    game.play("hub B2")

    assert "no two hubs share" in plan.stop()


def test_one_visit_can_play_a_whole_round():
    game = started()
    plan = Plan(game)
    assert plan.suggestions()[0] == "hub A1; route"
    plan.add("hub A1; route").move()
    game.play("hub D1")

    for rivals_move in ("D1-C1", "D1-D2", "D2-D3", "D3-D4"):
        plan.move()
        game.play(rivals_move)
    plan.move()

    assert game.position.round == 1
    assert game.position.scores[0] == 13
    assert plan.orders == ()


@pytest.mark.parametrize(
    "typed", ["route Elm", "Route to elm", "/plan move: route A3", "route A1-A2-A3", "route A2 Elm"]
)
def test_a_route_is_typed_as_forgivingly_as_a_move(typed):
    assert Plan(started("A1", "D1"), typed).move() == "A1-A2 A2-A3"


def test_the_route_to_all_cities_goes_to_the_nearest_first():
    assert Plan(america("hub I11", "hub Chicago"), "route").move() == "I11-J10 J10-K10"


def test_a_route_joins_its_stops_in_the_order_given():
    game = started("A1", "D6")
    plan = Plan(game, "route Cedar Fir")

    assert plan.outline.lines[0].startswith("Route to Cedar and Fir: 8 points of track, `A1-B1")
    assert plan.move() == "A1-B1 B1-C1"


def test_a_chain_of_junctions_is_followed_though_it_is_the_long_way():
    game = started("A1", "D6")
    plan = Plan(game, "route A1 B1 C2 B2 A3")

    assert plan.move() == "A1-B1 B1-C2"
    game.play("D6-C6")
    assert plan.move() == "C2-B2 B2-A3"


def test_a_route_skips_what_others_have_built():
    game = started("C1", "C2").play("C1-D1")
    plan = Plan(game, "route C1 C2 C3 Gum")
    game.play("C2-C3")

    assert plan.move() == "C1-C2 C3-C4"


def test_a_route_that_others_have_finished_gives_way_to_the_next_order():
    game = started("A1", "A3").play("A1-B1")
    plan = Plan(game, "route Elm; A3-B3")
    game.play("A3-A2 A2-A1")

    assert plan.move() == "A3-B3"


def test_a_cheaper_way_stops_a_route_once_and_one_command_goes_on():
    game = started("A1", "A4").play("A1-B1")
    plan = Plan(game, "route A1 A2 A3 A4; A4-A5")
    game.play("A4-B3 B3-B2")

    why = plan.stop()

    assert why.startswith("A cheaper way to A4 has opened")
    assert "stopped" not in why
    assert plan.onward == "route A4"
    assert plan.waits()
    assert "stopped" in plan.outline.lines[0]
    assert plan.suggestions()[0] == "route A4"
    assert plan.add("route A4").outline.lines[1] == "Lay `A4-A5`."
    assert plan.move() == "B1-B2"


def test_a_route_goes_on_while_the_cheaper_way_shares_its_track_and_stops_where_they_part():
    game = america("hub E2", "hub E8")
    plan = Plan(game, "route E2 E3 E4 E5 E6 E7 E8")
    plan.move()
    game.play("E8-D7 D7-D6")

    assert plan.outline.lines[0].endswith("`route E8` now takes only 3.")
    assert plan.suggestions()[0] == "route E8"
    assert plan.move() == "E4-E5 E5-E6"
    game.play("E8-E9")
    assert "cheaper way" in plan.stop()


def test_coloured_track_blocks_a_route():
    game = started("A1", "A2", vexation=True).play("A1-B1")
    plan = Plan(game, "route A1 A2 A3")
    game.play("A2=A1")

    assert "blocked by coloured track at `A1-A2`" in plan.stop()
    assert len(plan.add(plan.suggestions()[0]).move().split()) == 2


def test_a_route_that_could_only_half_fill_its_last_turn_stops_at_once():
    game = america("hub E5", "hub E8", "E5-E4")
    plan = Plan(game, "route E5 E6 E7 E8")
    game.play("E8-D7 D7-D6")

    assert "cheaper way" in plan.stop()


def test_a_misspelt_stop_is_answered_as_a_route():
    remedy = Plan(started("A1", "D1")).refusal("route Hollly").remedy

    assert remedy == "Did you mean Holly?"


def test_a_double_line_waits_for_a_whole_turn():
    game = started("A3", "D1")
    plan = Plan(game, "route A3 A4 A5")

    assert plan.move() == "A3-A4"
    game.play("D1-D2")
    assert plan.move() == "A4-A5"


def test_a_point_to_spare_is_the_players_to_use():
    plan = Plan(started("A1", "D1"), "route Birch")

    assert "only `A1-B1`, which leaves a point to spare" in plan.stop()
    assert plan.onward == "route"
    assert plan.add("route Elm").move() in ("A1-B1 A1-A2", "A1-B1 B1-A2", "A1-B1 B1-B2")
    assert len(plan.orders) == 1


def test_a_route_whose_hub_is_cancelled_waits_and_then_says_that_it_is_out_of_reach():
    game = started()
    plan = Plan(game, "hub A1; route Elm").cancel(1)

    assert plan.waits()
    game.play("hub D2", "hub D1")
    assert "a hub that is not there" in plan.stop()


def test_the_same_route_again_is_plotted_afresh():
    plan = Plan(started("A1", "D1"), "route A1 B1 B2 A3").add("route Elm")

    assert plan.outline.lines == ("Route to Elm: 2 points of track, `A1-A2 A2-A3`.",)


def test_without_hints_the_cheapest_network_stays_untold():
    plan = Plan(started("A1", "D1", hints=False))

    assert plan.refusal("route").rule == "no-hints"
    assert "route" not in plan.suggestions()
    assert plan.add("route Elm").move() == "A1-A2 A2-A3"


def test_suggestions_go_on_from_what_is_typed():
    plan = Plan(america("hub Omaha", "hub Chicago"))

    assert plan.suggestions()[0] == "route"
    assert plan.suggestions("route pho") == ["route Phoenix"]
    assert plan.suggestions("route phoenix salt l") == ["route Phoenix Salt Lake City"]
    assert plan.suggestions("route Phoenix; route hel") == ["route Phoenix; route Helena"]
    assert plan.suggestions("nonsense; route") == []


def test_the_outline_draws_the_whole_plan_even_out_of_turn():
    game = america()
    plan = Plan(game, "hub Chicago; route", seat=1)
    presenter = game.match.presenter

    picture = presenter.private_picture(plan.view, plan.outline.draft)

    assert "planned" in picture.alt
    assert picture != presenter.private_picture(plan.view)
    assert presenter.private_picture(plan.view, "plan Z1-Z2 x@").png
    assert plan.cancel(2).cancel(1).outline.draft is None

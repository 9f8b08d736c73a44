"""Planning by taps, reserves, and going on from a stop."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from tests.support.plans import Plan
from tests.support.tramways import opening, staged
from trackside.engine.draft import MAX_DRAFT_LENGTH
from trackside.engine.plan import MenuPlanner, PlanMenus
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.notation.suggest import tell_gist

TRIP = "trip home mill"


def menus(plan):
    return plan.planner.menus(plan.view, plan.orders)


def keys(plan):
    return [key.label for row in menus(plan).keypad for key in row]


def take_the_advice(plan):
    """Taps the first key until none is left, and returns what was tapped."""
    tapped = []
    while (offered := menus(plan)).keypad:
        tapped.append(offered.keypad[0][0].text)
        plan.add(tapped[-1])
        assert len(tapped) <= 8
    assert offered == PlanMenus()
    return tapped


def figures(text):
    return re.findall(
        r"[+−]\$?\d+(?! HP at)|\d+→\d+|\d+ tiles?|\d+ rail", text.partition("a trip there")[0]
    )


@cache
def tapped_game(map_id):
    """Two rounds by four who confirm a proposal, take the advised orders and go on at stops."""
    game, screens, stops, returns = opening(map_id, 4), [], [], Counter()
    plans = [Plan(game, seat=seat) for seat in range(4)]
    while (number := game.position.round) <= 2:
        plan = plans[game.seat]
        view, outcome = plan.view, plan.follow()
        if outcome.stopped:
            stops.append((view, outcome.stopped, plan.add(outcome.onward).move()))
        elif not outcome.move:
            game.play(game.rules.propose(view, 0).move)
        if game.position.round != number:
            plans = [Plan(game, seat=seat) for seat in range(4)]
        elif not outcome.move:
            returns[number, plan.seat] += 1
            while (offered := menus(plan)).keypad:
                screens.append((plan.view, plan.orders, offered))
                plan.add(offered.keypad[0][0].text)
    return game, plans[0].planner, screens, stops, returns


every_map = pytest.mark.parametrize("map_id", ["paris", "new-york"])


@every_map
def test_a_round_mostly_costs_one_or_two_returns(map_id):
    returns = tapped_game(map_id)[-1]

    assert sum(returns.values()) < 2 * len(returns)


@every_map
def test_any_choice_fits_and_is_taken_at_the_cost_that_it_shows(map_id):
    _, planner, screens, *_ = tapped_game(map_id)
    chance, compared = Random(map_id), 0
    assert isinstance(planner, MenuPlanner)
    for view, orders, offered in screens:
        (row,) = offered.keypad
        assert len(offered.menus) <= 2
        assert len(row) <= 5
        assert all(len(key.text) <= MAX_DRAFT_LENGTH for key in row)
        assert all(f"**{key.label}**" in offered.prompt for key in row)
        assert planner.add(view, orders, row[-1].text) != orders
        for menu in offered.menus:
            assert len({each.text for each in menu.choices}) == len(menu.choices) <= 25
            choice = chance.choice(menu.choices)
            plan = planner.add(view, orders, choice.text)
            assert plan != orders
            if menu.title.startswith(("Action", "In reserve")):
                lines = planner.outline(view, plan).lines
                line = [each for each in lines if f"`{choice.text}`" in each][-1]
                assert figures(line.partition("`. ")[2]) == figures(choice.detail)
                compared += 1
    assert compared > 20


@every_map
def test_going_on_from_a_stop_plays_what_its_last_sentence_says(map_id):
    game, _, _, stops, _ = tapped_game(map_id)

    assert stops
    for view, said, played in stops:
        assert said.endswith(f"({tell_gist(game.board, view, game.rules.parse(view, played))}).")


def test_the_advised_orders_plan_a_whole_round_and_any_stage_can_come_first():
    plan = Plan(opening("paris", 4).play_until(Phase.AUCTION), seat=2)
    assert len(keys(plan)) == 4
    assert [menu.title for menu in menus(plan).menus] == ["Highest bid", "Action 1 of 3"]
    assert keys(plan)[-1] == "Administer for me"

    take_the_advice(plan)

    stages = [line.partition(":")[0] for line in plan.outline.lines if "reserve" not in line]
    assert stages == ["Auction", "Card", "Action", "Action", "Action", "Administration"]
    assert "would stop" not in " ".join(plan.outline.lines)


def test_a_player_who_leads_is_offered_only_limits_that_could_come_into_play():
    game = staged("town", "", "", phase=Phase.AUCTION).stage_player(money=8).play("bid 2")
    offered = [choice.label for choice in menus(Plan(game)).menus[0].choices]

    assert offered == ["Pass if outbid", "Bid up to $4", "Bid up to $5", "Bid up to $6"]


def test_a_limit_says_the_most_that_its_bids_can_come_to():
    game = staged("town", "", "", phase=Phase.AUCTION).stage_player(money=20)
    plan = Plan(game.stage_player(1, money=20))
    choice = menus(plan).menus[0].choices[5]
    plan.add(choice.text)
    while (move := plan.move()) != "pass":
        game.play(f"bid {int(move.split()[1]) + 1}")

    assert choice.detail == f"At worst ${20 - game.player().money} in all" == "At worst $9 in all"


@pytest.mark.parametrize(("hand", "more"), [("", ""), ("money2", " and cards with Money")])
def test_a_limit_never_threatens_more_than_the_player_has(hand, more):
    game = staged("town", hand, "", phase=Phase.AUCTION).stage_player(money=6)
    details = [choice.detail for choice in menus(Plan(game)).menus[0].choices]

    assert details[4:6] == ["At worst $6 in all", f"At worst all your $6{more}"]


def test_a_rankings_key_describes_the_cards_that_it_names():
    game = staged("town", "rail2; fee, calm", phase=Phase.AUCTION, offer=(201, 202)).hold(0, 231)
    prompt = menus(Plan(game)).prompt

    assert "\n• 201: Rail 2; when played: pay $3\n" in prompt
    assert "\n• 202: Calm\n" in prompt


def test_no_reserve_is_offered_for_a_passenger_whom_the_plan_moves():
    game = staged("paris", "strip, strip, strip, rail3, industry", queue=(1, 0))
    plan = Plan(game, "trip marais eiffel buy 1")
    (menu,) = menus(plan).menus
    starts = {choice.text.split()[2] for choice in menu.choices if " trip " in choice.text}

    assert menu.title == "In reserve"
    assert starts
    assert "marais" not in starts


def test_one_tap_ranks_enough_parcels_to_outlast_rivals_who_want_the_same():
    game = opening("paris", 5)
    plans = [Plan(game, seat=seat) for seat in range(5)]
    ranking = menus(plans[0]).prompt.split("\n**")[0]
    spelt_out = " ".join(re.findall(r"^• (\d+:|then .*)", ranking, re.MULTILINE))

    assert [len(take_the_advice(plan)) for plan in plans] == [2] * 5
    assert re.findall(r"\d+", spelt_out) == re.findall(r"\d+", plans[0].orders[0])
    while not game.position.round:
        plans[game.seat].move()


def test_each_tap_adds_the_next_rank_to_one_order():
    plan, tapped = Plan(opening("paris", 4), seat=1), []
    while "Parcels" in (menu := menus(plan).menus[0]).title:
        tapped.append(menu.choices[-1].text.split()[-1])
        plan.add(menu.choices[-1].text)

    assert len(tapped) == 14  # the seat's last pick is the draft's 14th
    assert plan.orders == (f"pick {' or '.join(tapped)}",)


def test_an_action_after_the_first_may_count_on_the_refill_and_has_its_cost():
    game = staged("town", "strip industry", phase=Phase.FIRST_ACTION, refill="residence")
    game.lay(0, "home A2 A4 mill").stage(queue=(1,), passengers=())

    assert TRIP in [choice.text for choice in menus(Plan(game)).menus[0].choices]
    assert "As things stand: plays card 201" in Plan(game, TRIP).outline.lines[0]


def test_actions_count_on_a_ranked_card_only_if_they_must():
    hand = "strip industry; stress, strip industry"
    game = staged("town", hand, phase=Phase.PICKS, offer=(202, 302), queue=(1, 0))
    game.lay(0, "home A2 A4 mill")

    assert "card 201" in Plan(game.hold(0, 201), f"pick 202 or 302; {TRIP}").outline.lines[1]
    assert "card 202" in Plan(game.hold(0, 231), f"pick 202 or 302; {TRIP}").outline.lines[1]


def test_a_way_at_the_agreed_cost_is_taken_though_another_now_has_less_stress():
    game = staged("town", "rail3; stress, industry, rail2, rail2, rail1").hold(0, 201, 202)
    plan = Plan(game, "build home mill")
    game.hold(0, 201, 202, 203, 204)

    assert "home A2-A3-A4" not in game.written("build home mill")
    assert plan.move().startswith("build home A2-A3-A4 mill")


def spoilt_trip(orders, hand="strip industry, upgrade-link, residence"):
    game = staged("town", hand).lay(0, "home A2 A4 mill")
    plan = Plan(game, orders)
    game.stage(passengers=())
    return plan


def test_a_reserve_is_played_only_in_place_of_a_spoilt_action_and_only_once():
    plan = spoilt_trip(f"otherwise upgrade home mill; take money; {TRIP}; {TRIP}")

    assert plan.outline.lines[-1].startswith("In reserve: `otherwise upgrade home mill`. As things")
    assert plan.move() == "take money"
    assert plan.move().startswith("upgrade home mill")
    assert plan.stop()


def test_a_reserve_that_has_become_dearer_is_passed_over():
    hand = "strip industry, upgrade-link, residence, upgrade-link; stress"
    plan = spoilt_trip(f"{TRIP}; otherwise upgrade home mill; otherwise take money", hand)
    plan.game.hold(0, 203, 204)

    assert plan.move() == "take money"


def test_a_reserve_never_takes_a_turn_that_has_no_order():
    assert spoilt_trip("otherwise take money").waits()


@pytest.mark.parametrize("typed", ["otherwise pass", "otherwise admin auto", "else bid up to 3"])
def test_only_an_action_can_be_a_reserve(typed):
    plan = Plan(staged("town", "", "", phase=Phase.AUCTION))

    assert plan.refusal(typed).why == "Only an action can be held in reserve."


def test_going_on_with_a_dearer_action_brings_back_the_later_ones_that_are_no_dearer():
    hand = "strip industry, strip industry; stress, upgrade-link residence, upgrade-link; fee"
    game = staged("town", f"{hand}, residence").lay(0, "home A2 A4 mill").hold(0, 201, 203, 205)
    plan = Plan(game, f"{TRIP}; upgrade home mill; take money; admin keep")
    game.hold(0, 202, 204, 205)

    assert plan.stop().endswith(
        "If you continue, I bring back `take money`, but first play it at today's cost: "
        "**Move Home → Mill** (+1 HP, +$3, stress 1→3, +1 worker)."
    )
    assert plan.add(plan.onward).move().endswith("with 202:strip+industry")
    assert [order.partition(" |")[0] for order in plan.orders] == ["take money", "admin keep"]


@pytest.mark.parametrize(
    ("phase", "order", "spoil"),
    [
        (Phase.LAST_ACTIONS, TRIP, lambda game: game.stage(passengers=())),
        (Phase.PICKS, "pick 301", lambda game: game.stage(offer=(302, 303))),
        (Phase.AUCTION, "bid 2; bid up to 3", lambda game: game.stage_player(1, bid=2)),
        (Phase.AUCTION, "bid 2; bid up to 3", lambda game: game.stage_player(money=0)),
        (Phase.ADMINISTRATION, "admin discard 201", lambda game: game.hold(0, 202)),
    ],
)
def test_going_on_from_an_impossible_order_plays_the_first_proposal(phase, order, spoil):
    hand = "strip industry, upgrade-link residence"
    game = staged("town", hand, "", phase=phase, offer=(301, 302, 303)).lay(0, "home A2 A4 mill")
    plan = Plan(game, order)
    proposed = game.rules.propose(spoil(game).view, 0).move

    assert "do this instead" in plan.stop()
    assert plan.add(plan.onward).move() == proposed


def test_a_ranking_may_name_cards_that_have_gone_while_one_is_left():
    game = opening("paris", 3).play("pick 1")
    plan = Plan(game, "pick 1 or 19", seat=1)

    assert plan.outline.lines[0].endswith("Not on offer: card 1.")
    assert "pick 19 or 2" in Plan(game, seat=1).suggestions("pick 1 or 19 or")
    assert plan.refusal("pick 1").rule == plan.refusal("pick 19 or 204").rule == "not-on-offer"
    game.play("pick 2")
    assert plan.move() == "pick 19"


def test_so_may_a_ranking_after_the_auction():
    game = staged("town", "", "", phase=Phase.PICKS, offer=(302, 303))

    assert Plan(game, "pick 301 or 303").move() == "pick 303"


@pytest.mark.parametrize(("cash", "limits"), [(2, [1, 2]), (0, [1])])
def test_the_limits_on_offer_stay_within_the_cash_unless_it_allows_no_bid(cash, limits):
    plan = Plan(staged("town", "money5", "", phase=Phase.AUCTION).stage_player(money=cash))
    orders = [f"bid up to {limit}" for limit in limits]

    assert [choice.text for choice in menus(plan).menus[0].choices] == ["pass", *orders]
    assert [text for text in plan.suggestions() if text.startswith("bid")] == orders
    assert "bid up to 5" in plan.suggestions("bid up")

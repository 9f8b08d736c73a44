"""Queued moves, a highest bid and ranked picks. Seat 0 plans, and the others are played by hand."""

import pytest

from tests.support.plans import Plan
from tests.support.tramways import opening, staged
from trackside.engine.tramways.model.state import Book, Phase

pytestmark = pytest.mark.quick


def auction(*hands, **position):
    return staged("town", *hands or ("", ""), phase=Phase.AUCTION, **position)


@pytest.mark.parametrize("typed", ["bid up to 4", "Bid max $4", "max 4", "highest bid 4"])
def test_a_highest_bid_outbids_each_turn_and_then_passes(typed):
    game = auction().stage_player(0, money=20).stage_player(1, money=20)
    plan = Plan(game, typed)

    assert plan.move() == "bid 1"
    game.play("bid 2")
    assert plan.move() == "bid 3"
    game.play("bid 4")
    assert plan.move() == "pass"
    assert plan.orders == ()


@pytest.mark.parametrize("limit", range(1, 7))
@pytest.mark.parametrize("rivals", [(0, 0), (2, 0), (1, 3), (5, 2)])
def test_a_highest_bid_never_pays_for_a_bid_below_the_highest(rivals, limit):
    game = staged("paris", "", "", "", phase=Phase.AUCTION).stage_player(0, money=5)
    game.stage_player(1, bid=rivals[0]).stage_player(2, bid=rivals[1])
    plan, needed = Plan(game, f"bid up to {limit}"), max(rivals) + 1

    assert ("as things stand it passes" in plan.outline.lines[0]) == (needed > limit)
    assert plan.move() == (f"bid {needed}" if needed <= min(limit, 5) else "pass")


def test_the_limits_on_offer_can_outbid_the_highest():
    game = auction().stage_player(0, money=4).stage_player(1, bid=2)

    assert Plan(game).suggestions("bid") == ["bid up to 3", "bid up to 4"]


def test_a_highest_bid_pays_with_the_least_stress_and_passes_when_it_cannot_pay():
    game = auction("money2; stress, money2", "").stage_player(0, money=0).stage_player(1, money=20)
    plan = Plan(game, "bid up to 9")

    assert plan.move() == "bid 1 with 202:money2"
    game.play("bid 2")
    assert plan.move() == "bid 3 with 201:money2"
    game.play("bid 4")
    assert plan.move() == "pass"


def test_a_new_highest_bid_replaces_the_old_and_plain_bids_go_before_it():
    plan = Plan(auction(), "bid up to 3").add("bid up to 5; bid 2")

    assert plan.orders == ("bid 2", "bid up to 5")


@pytest.mark.parametrize(
    "typed", ["bid up to 3; take money; pass", "pick 301; pick 302", "admin auto; admin keep"]
)
def test_orders_of_one_command_may_not_replace_each_other(typed):
    plan = Plan(auction(offer=(301, 302, 303)))

    assert plan.refusal(typed).rule == "contradictory"
    assert typed not in plan.suggestions(typed)


@pytest.mark.parametrize(
    ("hand", "typed", "ending"),
    [
        ("money2", "bid up to 50", "With $3 and $2 on cards, you can bid $5 at most."),
        ("", "bid up to 50", "With $3 and no money on cards, you can bid $3 at most."),
        ("money2", "bid up to 5", "Every bid is paid."),
    ],
)
def test_a_highest_bid_says_how_far_the_money_reaches(hand, typed, ending):
    assert Plan(auction(hand, ""), typed).outline.lines[0].endswith(ending)


def test_a_link_shows_its_cost_and_stops_once_a_rival_has_taken_the_short_way():
    game = staged("town", "rail3, rail2, rail1, rail1, industry", "")
    plan = Plan(game, "build home mill")
    shown = "3 tiles, 3 rail points; plays cards 201 and 205; −1 worker."
    assert plan.outline.lines == (f"Action: `build home mill`. As things stand: {shown}",)

    game.lay(1, "mill A4 A3 A2 home")

    assert "would stop the plan. It now costs" in plan.add("admin keep").outline.lines[0]
    assert "more rail points than when you planned it" in plan.stop()
    assert plan.add("build home mill").move().startswith("build")


@pytest.mark.parametrize(("mark", "rise"), [("stress", "1 more stress"), ("fee", "$3 more")])
def test_an_action_stops_if_only_a_dearer_payment_is_left(mark, rise):
    game = staged("town", f"strip industry, strip industry; {mark}").lay(0, "home A2 A4 mill")
    plan = Plan(game, "trip home mill")
    game.hold(0, 202, 231)

    assert f"It now costs {rise} than" in plan.stop()


def test_an_action_that_has_become_cheaper_is_played():
    game = staged("town", "strip industry, strip industry; stress").lay(0, "home A2 A4 mill")
    plan = Plan(game.hold(0, 202, 231), "trip home mill")
    game.hold(0, 201, 202, 231)

    assert "with 201" in plan.move()


def test_a_card_that_was_ranked_above_the_cash_is_no_rise_in_cost():
    game = staged("town", "strip commerce").lay(0, "home B2 C2 D2 E2 shop")
    plan = Plan(game, "trip home shop pick 237 or cash")
    game.stage(books=(Book(237, 1),))

    assert "pick 237" in plan.move()


def test_a_ranking_serves_for_every_pick_of_the_draft():
    game = opening("new-york", 2)
    plan = Plan(game, "pick 7, 12 or 3 then 9", seat=1)
    game.play("pick 7", "pick 3")

    assert plan.orders == ("pick 7 or 12 or 3 or 9",)
    assert plan.move() == "pick 12"
    assert plan.move() == "pick 9"
    assert plan.orders == ()


def test_a_ranking_that_others_have_emptied_gives_way_to_the_next_or_stops():
    game = opening("new-york", 2)
    plan, other = Plan(game, "7 3", seat=1), Plan(game, "pick 7; pick 9", seat=1)
    game.play("pick 7", "pick 3")

    assert "Cards 7 and 3 are not on offer" in plan.stop()
    assert other.move() == "pick 9"


def test_a_ranking_for_the_books_waits_through_the_draft():
    game = opening("new-york", 2)
    ranking = " ".join(map(str, game.board.cards_of("development")))
    plan = Plan(game, f"pick {ranking}; pick 7")

    assert plan.move() == "pick 7"
    assert plan.waits()
    game.play_until(Phase.BOOKS).turn_of(0)
    lowest = min(book.top for book in game.position.books)
    assert plan.move() == f"pick {lowest}"


def test_one_visit_can_play_a_whole_round():
    game = opening("paris", 3).play_until(Phase.AUCTION)
    ranking = " or ".join(map(str, game.position.offer))
    plan = Plan(game, f"admin auto; take money; take money; pick {ranking}; take money; max 1")
    played = []
    while game.position.round == 1:
        if 0 in game.position.to_move:
            played.append(plan.move().removeprefix("seat0 ").split()[0])
        else:
            game.play(game.rules.suggest(game.view)[0].text)

    assert played[0] == "bid"
    assert played[-4:] == ["take", "take", "take", "admin"]
    assert plan.orders == ()


def test_an_order_for_a_later_phase_waits_and_one_whose_phase_has_gone_is_dropped():
    game = auction()
    plan = Plan(game, "take money")
    late = Plan(game, "bid up to 2; take money")

    assert plan.waits()
    game.play("pass", "take money")
    assert late.outline.lines[0] == "Auction: `bid up to 2`. Its time has passed."
    assert late.move() == "take money"


def test_a_trip_may_rely_on_a_link_and_the_payment_is_found_when_it_is_played():
    game = staged("town", "rail3, residence, industry, strip")
    plan = Plan(game, "build mill to home; move home to mill")

    assert [line.split("`")[1] for line in plan.outline.lines] == [
        "build mill home",
        "trip home mill",
    ]
    assert "would stop" not in " ".join(plan.outline.lines)
    assert plan.move().startswith("build mill A4-A3-A2 home with")
    assert plan.move().startswith("trip home seat0 mill with")


@pytest.mark.parametrize(
    "hand", ["residence rail2 construct, residence industry", "residence industry, residence"]
)
def test_a_payment_leaves_the_cards_that_a_later_order_needs(hand):
    game = staged("town", f"rail3, strip, {hand}")
    plan = Plan(game, "build mill home; trip home mill")

    plan.move()

    assert plan.move().startswith("trip")


def test_an_action_can_be_planned_while_cards_are_being_picked():
    game = staged("town", "", "", phase=Phase.PICKS, offer=(301, 302, 303))
    plan = Plan(game, "take money; take 302 or 301")

    assert plan.move() == "pick 302"
    assert plan.outline.lines == ("Action: `take money`. As things stand: +$2.",)


def test_parcels_can_be_ranked_by_name():
    game = opening("paris", 3)
    one, other = (game.board.sites[site].name for site in ("4", "9"))

    assert Plan(game, f"pick {one}, else {other} or parcel 2").orders == ("pick 4 or 9 or 2",)


def test_a_move_that_fails_stops_its_phase_and_leaves_the_later_ones():
    game = staged("town", "strip industry").lay(0, "home A2 A3 A4 mill")
    plan = Plan(game, "trip home mill; take money; admin keep")
    game.stage(passengers=())

    why = plan.stop()

    assert why.startswith("I could not play `trip home mill`.")
    assert "cancelled too" in why
    assert plan.orders == ("admin keep",)


@pytest.mark.parametrize(
    ("tops", "choice"), [((236, 237), "pick 237"), ((236,), "pick 236"), ((238,), "cash")]
)
def test_the_card_at_a_commerce_can_be_ranked(tops, choice):
    game = staged("town", "strip commerce").lay(0, "home B2 C2 D2 E2 shop")
    plan = Plan(game, "trip home shop pick 237 or 236 or cash")
    game.stage(books=tuple(Book(top, 1) for top in tops))

    assert plan.move().startswith(f"trip home seat0 shop {choice} with")


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("bid up to 3", "wrong-phase"),
        ("pick 201", "wrong-phase"),
        ("take money; take money; take money", "wrong-phase"),
        ("build home nowhere", "unreadable"),
        ("admin discard 9", "not-in-hand"),
        ("admin 201:worker", "not-on-card"),
        ("trip home shop pick 7 or 8", "not-on-offer"),
        ("trip home shop pick 9999", "not-on-offer"),
        ("bid up to", "unreadable"),
    ],
)
def test_an_order_that_can_never_be_played_is_refused(typed, rule):
    game = staged("town", "strip commerce", queue=(1, 1, 0, 0))

    assert Plan(game).refusal(typed).rule == rule


def test_a_round_is_not_planned_before_it_begins():
    assert "has not begun" in Plan(opening("new-york", 2)).refusal("bid up to 3").why


def test_suggestions_begin_with_the_next_thing_that_is_not_planned():
    game = opening("paris", 3).play_until(Phase.AUCTION)
    plan = Plan(game, seat=2)
    one, other, *_ = game.position.offer

    assert plan.suggestions()[0] == "bid up to 1"
    assert plan.add("pass").suggestions()[0].startswith("pick ")
    assert f"pick {one} or {other}" in plan.suggestions(f"pick {one}")
    assert plan.suggestions("adm")[0] == "admin auto"
    assert plan.suggestions("take") == ["take money"]

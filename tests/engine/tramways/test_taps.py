"""What taps mean on Tramways' live board, in the small town."""

from functools import partial

import pytest

from tests.support.tramways import BOOK, opening, staged
from tests.support.tramways_taps import choices_of, tap
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.plans.planner import TramwaysPlanner

HOME, SHOP, MILL, FAIR = (f"site:{name}" for name in ("home", "shop", "mill", "fair"))
RAILS = "rail1, rail2, industry, commerce"


def on_turn(game):
    return partial(game.match.board_draft, game.view)


def marked(step):
    return {target.at for target in step.targets}


def refused(draft, *places, text=""):
    with pytest.raises(Refusal) as raised:
        tap(draft, *places, text=text)
    return raised.value


def test_a_link_is_two_taps_with_the_preview_that_discord_shows():
    game = staged("town", RAILS)
    step, in_discord = (
        tap(on_turn(game), HOME, MILL),
        game.match.draft(game.view, "build home mill"),
    )

    assert step.move == in_discord.move == game.written("build home mill")
    assert sorted(step.prompt.split("\n")) == sorted(in_discord.prompt.split("\n"))
    assert step.menus == in_discord.menus


def test_a_tap_on_a_choice_takes_it_back_and_one_on_another_end_changes_it():
    draft = on_turn(staged("town", RAILS + ", rail1"))

    assert tap(draft, HOME, HOME) == tap(draft, HOME, MILL, HOME) == draft("")
    assert tap(draft, HOME, MILL, MILL) == tap(draft, HOME)
    assert tap(draft, HOME, MILL, SHOP) == tap(draft, HOME, SHOP)


def test_a_site_out_of_reach_is_built_toward_and_the_step_says_why():
    game = staged("town", "rail2, leisure")
    step = tap(on_turn(game), HOME, FAIR)

    assert step.move == game.written("build home toward fair")
    assert game.refusal("build home fair").why in step.prompt


def test_an_unfinished_link_goes_on_from_a_tap_anywhere_on_it():
    game = staged("town", "rail1, industry").lay(0, "home A2 A3 toward A4")
    draft = on_turn(game)

    assert "space:A3" in marked(draft(""))
    assert tap(draft, "space:A2", MILL).move == game.written("build A3 mill")


def test_tiles_are_laid_space_by_space_or_in_straight_runs():
    game = staged("town", RAILS)
    draft, written = on_turn(game), game.written("build home A2 A3 A4 mill")

    assert tap(draft, HOME, "space:A2", "space:A3", "space:A4", MILL).move == written
    assert tap(draft, HOME, "space:A4", MILL).move == written
    assert tap(draft, HOME, "space:A4", "space:A3") == tap(draft, HOME, "space:A2")


@pytest.mark.parametrize(
    ("places", "typed"),
    [
        (["site:2"], "build 2 shop"),
        ([HOME, "site:2"], "build home 2"),
        ([SHOP, "space:E4", "space:H4"], "build shop E4 G4 toward H4"),
        (
            [HOME, "space:B2", "space:D2", "space:D1", "space:F1"],
            "build home B2 D2 D1 E1 toward F1",
        ),
    ],
)
def test_a_tap_is_refused_as_the_typed_move_is(places, typed):
    game = staged("town", RAILS)
    refusal = refused(on_turn(game), *places)

    assert str(refusal) == str(game.refusal(typed))


def test_a_site_where_nothing_can_be_done_says_what_is_lacking():
    draft = on_turn(staged("town", "calm", owners={"1": 0}))

    assert not draft("").targets
    assert [choice.text for choice in choices_of(draft(""))] == ["take money"]
    why = refused(draft, "site:1").why
    assert "no Rail icon" in why
    assert "Construct: your hand lacks" in why


def with_a_way_to_the_shop(hand):
    return staged("town", hand, "", passengers=("home",)).lay(1, "home C1 D1 D3 shop")


def test_a_site_that_is_an_end_and_a_destination_has_a_target_for_each():
    draft = on_turn(with_a_way_to_the_shop("strip commerce, rail2, rail2"))
    step = tap(draft, HOME)

    labels = {target.label.split()[0] for target in step.targets if target.at == SHOP}
    assert labels == {"Link", "Trip"}
    assert draft(step.text, SHOP) == step


def test_a_tap_on_a_card_at_a_commerce_takes_that_card():
    draft = on_turn(with_a_way_to_the_shop("strip commerce"))

    assert tap(draft, HOME, SHOP).move.startswith("trip home seat1 shop")
    step = tap(draft, f"card:{BOOK[0]}", text="trip home shop cash")
    assert step.move.startswith(f"trip home seat1 shop pick {BOOK[0]}")


def test_a_destination_that_the_hand_cannot_pay_for_is_refused_as_a_trip():
    game = with_a_way_to_the_shop("rail1")

    assert str(refused(on_turn(game), HOME, SHOP)) == str(game.refusal("trip home shop cash"))


def test_constructing_is_a_key_at_the_parcel_and_upgrading_a_link_is_a_tap_on_it():
    game = staged("town", "construct, upgrade-link, industry", owners={"1": 0})
    game.hold(0, 1, 201, 202, 203)
    draft = on_turn(game.lay(0, "home A2 A4 mill"))

    assert "construct 1 leisure" in [key.text for key in tap(draft, "site:1").keypad[0]]
    assert "space:A3" in marked(draft(""))
    assert tap(draft, "space:A3").move == game.written("upgrade home mill")
    assert tap(draft, "space:A2") == tap(draft, "space:A3")


def test_a_second_tap_changes_a_pick_or_takes_it_back():
    game = opening("paris", 3)
    draft, (one, other, *_) = on_turn(game), game.position.offer

    assert marked(draft("")) == {f"site:{card}" for card in game.position.offer}
    assert tap(draft, f"site:{one}", f"site:{other}").move == f"pick {other}"
    assert tap(draft, f"site:{one}", f"site:{one}") == draft("")
    assert refused(draft, "site:eiffel").rule == Rule.NOT_ON_OFFER


def test_a_parcel_that_is_on_offer_after_an_auction_is_tapped_on_the_board():
    draft = on_turn(staged("town", "", phase=Phase.PICKS, offer=(1, 301)))

    assert marked(draft("")) == {"site:1", "card:301"}
    assert tap(draft, "site:1").move == "pick 1"
    assert tap(draft, "site:1", "site:1") == draft("")


def administering(hand):
    return staged("town", hand, phase=Phase.ADMINISTRATION, passengers=("fair",))


def test_in_administration_a_card_offers_its_uses_with_the_present_one_first():
    step = on_turn(administering("money2 calm"))("admin keep")
    uses = [target for target in step.targets if target.at == "card:201"]

    assert uses[0].text == step.text
    assert [use.label for use in uses] == [
        *("Keep 201", "Play 201 for Calm", "Play 201 for $2", "Play 201 for Calm + $2"),
        "Discard 201",
    ]


def test_a_passenger_is_sent_moved_and_taken_back_by_taps_on_buildings():
    draft = on_turn(administering("passenger"))
    after = partial(tap, draft, text="admin keep")

    assert after(MILL).move == "seat0 admin 201:passenger@mill"
    assert after(MILL, SHOP).move == "seat0 admin 201:passenger@shop"
    assert after(MILL, MILL).move == "seat0 admin keep"
    assert refused(draft, FAIR).rule == Rule.NO_ROOM


def test_a_typed_administration_is_previewed_or_refused():
    draft = on_turn(administering("money2 calm"))

    assert draft("admin 201:money2+calm").move == "seat0 admin 201:calm+money2"
    assert refused(draft, text="admin 201:worker").rule == Rule.NOT_ON_CARD


def test_an_empty_hand_can_be_administered():
    draft = on_turn(administering("").hold(0))

    assert draft(draft("").text).move == "seat0 admin keep"


@pytest.mark.parametrize("phase", [Phase.AUCTION, Phase.LAST_ACTIONS, Phase.ADMINISTRATION])
@pytest.mark.parametrize(
    ("text", "place"),
    [
        *((text, "") for text in ("@", "@at", "@at Z9", "@lay A1 X", "@lay A1 SN", "@admin zzz 9")),
        *(("", place) for place in ("site:", "space:A1", "space:Z99", "card:9999", "\0")),
    ],
)
def test_a_forged_text_or_place_is_refused(phase, text, place):
    with pytest.raises(Refusal):
        on_turn(staged("town", RAILS, phase=phase))(text, place)


@pytest.mark.parametrize("text", ["take money lose 999", "build home mill lose 999"])
def test_a_typed_move_that_discards_a_card_that_does_not_exist_is_refused(text):
    assert refused(on_turn(staged("town", RAILS)), text=text).rule == Rule.NOT_IN_HAND


class Plan:
    """Seat 0's orders, given by taps."""

    def __init__(self, game):
        self.game, self.planner, self.orders = game, TramwaysPlanner(game.rules), ()

    def draft(self, text, tapped=""):
        return self.planner.board_draft(self.game.state.view(0), self.orders, text, tapped)

    def add(self, step):
        self.orders = self.planner.add(self.game.state.view(0), self.orders, step.move)
        return step

    def follow(self):
        outcome = self.planner.follow(self.game.state.view(0), self.orders)
        self.orders = outcome.rest
        return self.game.play(outcome.move).moves[-1]


def test_a_trip_is_planned_over_a_link_that_is_only_planned():
    hand = "rail3, industry, strip industry"
    plan = Plan(staged("town", hand, "", queue=(1, 0, 0), passengers=("home",)))
    link = plan.add(tap(plan.draft, HOME, MILL))
    trip = plan.add(tap(plan.draft, HOME, MILL))

    assert (link.move, trip.move) == ("build home mill", "trip home mill")
    assert trip.prompt.startswith("**Move a passenger")
    assert plan.draft("").prompt.startswith("**Administration")
    plan.game.play("take money")
    assert [plan.follow(), plan.follow()] == [
        plan.game.rules.write(step.preview.move) for step in (link, trip)
    ]


def test_a_plan_keeps_the_tiles_and_the_cards_that_were_chosen():
    plan = Plan(staged("town", "rail3, rail3, industry", "", queue=(1, 0, 0)))
    laid = tap(plan.draft, HOME, "space:A4", MILL)
    other = plan.add(plan.draft(laid.menus[0].choices[0].text))

    assert laid.move == "build home A2-A3-A4 mill"
    plan.game.play("take money")
    assert plan.follow() == other.move != plan.game.rules.write(laid.preview.move)


def test_taps_rank_parcels_and_a_ranking_grows():
    game = opening("paris", 3).stage(queue=(1, 0, 2, 0))
    plan, (one, two, three, *_) = Plan(game), game.position.offer
    plan.add(tap(plan.draft, *(f"site:{card}" for card in (three, one, two, three))))
    assert plan.orders == (f"pick {one} or {two}",)

    assert refused(plan.draft, f"site:{one}").rule == Rule.NOT_ON_OFFER
    plan.add(tap(plan.draft, f"site:{three}"))
    assert plan.orders == (f"pick {one} or {two} or {three}",)
    game.play(f"pick {one}")
    assert plan.follow() == f"pick {two}"


def test_once_the_round_is_planned_nothing_is_marked():
    plan = Plan(staged("town", RAILS, "", queue=(1,)))
    plan.add(plan.draft(""))

    assert plan.orders == ("admin auto",)
    assert not choices_of(plan.draft(""))
    assert refused(plan.draft, HOME).rule == Rule.WRONG_PHASE

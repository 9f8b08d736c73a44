"""The reason for a proposal, what a bid is for, and how the review compares two moves."""

import re
from random import Random

import pytest

from tests.support.tramways import opening, staged
from trackside.engine.draft import MAX_PROPOSALS
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.menus.comparison import Line, compare
from trackside.engine.tramways.menus.reasons import why_move
from trackside.engine.tramways.model.state import Phase


def why(game, text):
    return why_move(Adviser(game.board, game.view), game.rules.parse(game.view, text))


def preview(game, text):
    return game.rules.draft(game.view, text).prompt


def compared(game, played, better):
    """The sentences on two lines of play, each of which is moves with `;` between them."""
    lines, start = [], game.state
    for texts in (played, better):
        view, found = game.view, []
        for text in texts.split(";"):
            found.append(game.rules.parse(game.view, text))
            game.play(text)
        game.state = start
        lines.append(Line(game.board, view, found[0], found[1:]))
    return compare(Adviser(game.board, game.view), *lines)


def auction(hand="strip rail1, strip rail2; fee, void", offer=(201, 202, 203)):
    game = staged("paris", hand, "", "", phase=Phase.AUCTION, offer=offer, passengers=())
    return game.hold(0, 231).stage_player(money=9)


@pytest.mark.parametrize(("map_id", "edition"), [("paris", 2), ("new-york", 1)])
def test_every_proposal_has_one_short_reason_whose_figures_come_true(map_id, edition):
    game, chance, checked = opening(map_id, 3, edition=edition), Random(2), set()
    while game.position.to_move:
        seat, before, told = game.seat, game.state, len(game.events)
        draft = game.rules.propose(game.view, chance.choice((0, 0, 0, *range(MAX_PROPOSALS))))
        (reason,) = re.findall(r"^Why: (.+)\.$", draft.prompt, re.MULTILINE)
        scores = game.rules.progress(game.state)
        game.play(draft.move)
        kept = {*before.hands[seat]} - {*draft.parsed.cards_gone}
        facts = {
            r"you draw (\d+)": len(game.state.hands[seat]) - len(kept),
            r"next auction with \$(\d+)": game.player(seat).money,
            r"adds (\d+) HP to your final": game.rules.progress(game.state)[seat] - scores[seat],
        }

        assert len(reason) <= 150
        if not any(getattr(event, "forced", False) for event in game.events[told:]):
            for pattern, figure in facts.items():
                if claim := re.search(pattern, reason):
                    assert int(claim[1]) == figure, reason
                    checked.add(pattern)
    assert len(checked) >= 2


def test_the_step_for_an_own_bid_and_for_an_administration_give_their_advice_a_reason():
    assert re.search(r"I would (pass|bid \$\d+): \w", preview(auction(), ""))
    game = staged("town", "worker", phase=Phase.ADMINISTRATION).stage_player(workers=0)
    proposal, _, why = preview(game, "").partition("\nWhy: ")
    assert "My proposal:\n• Play" in proposal
    assert why.startswith("each build takes a worker, and you have none")
    assert "Why:" not in preview(game, "admin keep")


@pytest.mark.parametrize("text", ["bid 1", "pass"])
def test_a_bid_and_a_pass_say_what_is_at_stake(text):
    prompt = preview(auction(), text)

    assert re.search(r"first pick of the cards, such as card 20[12]\b", prompt)
    assert "an escape from the Void that 3rd may be left with" in prompt
    assert "3rd for free" in prompt
    assert "even if outbid" in prompt
    assert "Going 1st: stress 1→2." in prompt


def test_no_void_is_escaped_where_a_spare_card_would_be_left():
    game = staged("town", "rail1, rail2, void", phase=Phase.AUCTION, offer=(201, 202, 203))
    assert "Void" not in preview(game.hold(0, 231), "bid 1")


def test_a_bid_names_a_passenger_only_if_the_hand_could_move_it():
    game = staged("town", "strip industry", phase=Phase.AUCTION).stage(phase=Phase.LAST_ACTIONS)
    game.lay(1, "home A2 A4 mill").stage(phase=Phase.AUCTION)

    assert "first chance at the one passenger at Home" in preview(game, "bid 1")
    assert "gives your actions before 1 more rival" in preview(game.hold(0, 231), "bid 1")


def test_a_low_bid_is_for_a_later_place_or_for_none():
    game = auction().stage_player(1, bid=5)
    assert "going 2nd gives 2nd pick of the cards" in preview(game, "bid 1")
    assert "you would still go 3rd" in preview(game.stage_player(2, bid=3), "bid 1")


def test_going_first_costs_nothing_once_that_place_is_taken():
    game = auction().stage_player(1, place=0)
    assert "stress" not in preview(game, "bid 1")
    assert "going 2nd gives" in preview(game, "bid 1")


def test_a_pass_claims_to_be_forced_or_free_only_if_it_is():
    game = auction().stage_player(1, bid=8)
    assert "you go 3rd for free, and keep your $9" in preview(game, "pass")
    game.stage_player(money=8, bid=1)
    assert "at no further cost, and cannot outbid $8" in preview(game, "pass")


@pytest.mark.parametrize(
    ("hand", "text", "told"),
    [
        (
            "rail3, industry",
            "build home mill",
            "gives the 2 passengers at Home and Mill a first way",
        ),
        ("rail2", "build home toward mill", "complete the link with fewer Rail icons later"),
        ("calm", "take money", "it spends no card, and leaves you $5"),
    ],
)
def test_an_actions_reason(hand, text, told):
    assert told in why(staged("town", hand), text)


def test_the_last_action_of_the_game_is_promised_nothing_later():
    game = staged("town", "rail3, rail2, industry", round=6, queue=(0, 1))

    assert why(game, "build home mill") == "it scores 3 HP at the end, even if nobody rides it"
    assert why(game, "build home toward shop").startswith("it gains nothing")


def test_a_trips_reason_is_what_the_player_is_short_of():
    game = staged("town", "strip industry").lay(0, "home A2 A4 mill")

    assert "worker" not in why(game, "trip home mill")
    assert "you have none to build with" in why(game.stage_player(workers=0), "trip home mill")


def test_a_picks_reason_compares_it_with_the_players_cards_and_with_the_others():
    faces = "strip worker, strip rail2; fee, void, strip worker"
    game = staged("town", faces, phase=Phase.PICKS, offer=(201, 202, 203))
    only = "it is the only useful card on offer without a consequence"

    assert why(game.hold(0, 231), "pick 201") == f"{only}; none of your cards has Worker yet"
    assert why(game.stage_player(discards=(204,)), "pick 201") == only
    assert why(game.stage(offer=(203,)), "pick 203") == "only Voids are left"


def test_two_links_between_the_same_sites_are_told_apart_by_route():
    game = staged("town", "rail3, rail2, rail2, industry")
    twin, *_ = compared(game, "build home B2 A2 A4 mill", "build home A2 A4 mill")
    assert twin == "It is the same link by another route: A2 A3 A4, not B2 A2 A3 A4."


def test_a_kept_card_is_named_with_what_it_then_pays_for():
    game = staged("town", "rail3, strip industry, industry")
    link = "build home mill with 201"
    found = compared(
        game.hold(0, 201, 202, 203), f"{link} 202; take money", f"{link} 203; trip home mill"
    )

    assert found[0] == "It does the same, but pays another way."
    assert found[1].endswith(
        "ends the round with 1 HP more, $1 more and 1 worker more, but stress 2 instead of 1."
    )
    trip = "take a passenger from Home to Mill"
    assert f"It keeps [Industry] to {trip}." in found
    assert found[-1] == f"Next it would {trip}. After yours, its best was to take $2."


def test_a_link_is_credited_with_its_score_and_the_passengers_that_it_serves():
    assert compared(staged("town", "rail3, industry"), "take money", "build home mill") == (
        "At once it leaves you with 3 HP more (links counted), but $2 less and 1 worker fewer.",
        "It brings the 2 passengers at Home and Mill within reach of a trip.",
    )


def test_a_gain_that_its_cost_outweighs_is_told_as_a_price_and_not_as_the_reason():
    game = staged("town", "strip leisure").lay(0, "villa L4 L2 fair").stage_player(money=15)

    assert compared(game, "trip villa fair buy 0", "trip villa fair buy 2")[-1] == (
        "At once it leaves you with 2 HP more, but $3 less."
    )
    assert compared(game, "trip villa fair buy 4", "trip villa fair buy 5")[-2:] == (
        "Any gain comes later.",
        "For now it leaves you with $5 less, though 1 HP more.",
    )


def test_a_bid_and_a_pass_are_compared_by_place_and_price():
    place, price = compared(auction(), "pass", "bid 2")
    assert place.startswith("It plays for 1st instead of 3rd, and so for first pick")
    assert price == "For now it leaves you with $2 less."
    assert compared(auction(), "bid 2", "pass") == (
        "A pass gives 3rd place for free, and a bid is paid even if outbid.",
        "At once it leaves you with $2 more.",
    )

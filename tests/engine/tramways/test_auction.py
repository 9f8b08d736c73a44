import pytest

from tests.support.tramways import opening, staged
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase

pytestmark = pytest.mark.quick

VOID = 301


def auction(*hands, money=10, **position):
    game = staged("paris", *hands, phase=Phase.AUCTION, **position)
    for seat in range(3):
        game.stage_player(seat, money=money)
    return game


def test_passing_takes_the_latest_place_and_the_last_player_needs_no_move():
    game = auction().play("pass", "pass")

    assert game.position.order == (2, 1, 0)
    assert game.position.phase is Phase.FIRST_ACTION


def test_the_highest_bid_takes_the_earliest_place_when_its_turn_comes_round():
    game = auction().play("bid 3", "bid 1", "bid 2")

    assert game.player(0).place == 0
    assert game.position.to_move == (1,)
    assert game.play("pass").position.order == (0, 2, 1)


def test_a_bid_stands_only_until_its_owner_has_a_place():
    game = auction().play("bid 3", "bid 1", "bid 2")

    assert game.written("bid 3") == "bid 3"


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("bid 0", Rule.BID_TOO_LOW),
        ("bid 1", Rule.BID_TOO_LOW),
        ("bid 2", Rule.BID_TOO_LOW),
        ("bid 3", Rule.BID_TAKEN),
        ("bid 9", Rule.CANNOT_AFFORD),
        ("take money", Rule.WRONG_PHASE),
        ("trip marais eiffel", Rule.WRONG_PHASE),
    ],
)
def test_illegal_bids(move, rule):
    assert auction().play("bid 2", "bid 3", "bid 5").broken_rule(move) is rule


def test_a_bid_need_not_be_the_highest_and_every_bid_is_paid_in_full():
    game = auction().play("bid 2", "bid 3", "bid 6", "bid 4")

    assert game.player(0).money == 10 - 2 - 4


def test_money_icons_count_again_in_this_auction_and_give_no_change():
    game = auction("money4, money3", money=3).stage_player(1, money=30)
    game.play("bid 1 with 201", "bid 5", "pass")
    assert game.standing() == (0, 3, 0)

    assert game.play("bid 6", "bid 7").player().money == 1
    assert game.play("bid 8").moves[-1] == "bid 8 with 202:money3"
    assert game.player().money == 0
    assert game.play("pass").player().credit == 0


def test_cash_is_spent_before_cards_unless_the_player_says_otherwise():
    assert auction("money4").written("bid 3") == "bid 3"


def test_a_cards_fee_comes_before_the_bid_that_it_pays_for():
    game = auction("money4; fee", money=3)

    assert game.broken_rule("bid 5 with 201") is Rule.CANNOT_AFFORD
    assert game.play("bid 4 with 201").player().money == 0


@pytest.mark.parametrize(("round_number", "stress"), [(1, 1), (5, 1), (6, 2)])
def test_the_first_player_takes_stress(round_number, stress):
    game = auction(round=round_number).play("pass", "pass")

    assert [player.stress for player in game.position.players] == [0, 0, stress]


def test_cards_are_taken_in_the_new_order_and_the_last_one_without_a_move():
    game = auction(offer=(302, 7, 303)).play("pass", "pass", "pick 303", "pick 7")

    assert [game.hand(seat) for seat in range(3)] == [[302], [7], [303]]
    assert game.position.owners == {"7": 1}
    assert game.position.phase is Phase.FIRST_ACTION


def test_a_void_card_costs_another_card_of_the_players_choice():
    game = auction("", "", "rail3, calm", offer=(VOID, 302, 303)).play("pass", "pass")

    assert game.broken_rule("pick 302 lose 201") is Rule.FORCED_DISCARD
    assert game.play("pick 301 lose 201").hand(2) == [202, VOID]
    assert game.player(2).discards == (201,)


def test_the_last_card_waits_for_a_move_if_it_is_void():
    game = auction("rail3", offer=(VOID, 302, 303)).play("pass", "pass", "pick 302", "pick 303")

    assert (game.position.phase, game.position.to_move) == (Phase.PICKS, (0,))


def test_but_not_if_there_is_only_one_card_to_lose():
    game = auction(offer=(VOID, 302, 303)).play("pass", "pass", "pick 302", "pick 303")

    assert (game.position.phase, game.state.hands[0]) == (Phase.FIRST_ACTION, (VOID,))


def test_a_player_with_no_cards_and_no_money_passes_without_a_move():
    game = auction().stage_player(1, money=0).hold(1)

    assert game.play("bid 1").position.to_move == (2,)
    assert game.player(1).place == 2


def test_a_player_with_no_money_is_still_asked_as_their_hand_is_secret():
    assert auction("", "calm").stage_player(1, money=0).play("bid 1").position.to_move == (1,)


def test_two_players_see_three_cards_and_round_six_shows_none():
    game, shown, refills = opening("new-york", 2), [], []
    for number in range(1, 7):
        game.play_until(Phase.AUCTION, number)
        shown.append(game.position.offer)
        refills.append(game.position.refill)

    assert [len(cards) for cards in shown] == [3, 3, 3, 3, 3, 0]
    assert len({card for cards in shown for card in cards}) == 15
    assert max(refills.count(kind) for kind in refills) == 2

from copy import copy
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.support.tramways import FILLERS, document, opening, staged, town_document
from trackside.engine.tramways.advice.rivals import Rivals
from trackside.engine.tramways.computers import hard
from trackside.engine.tramways.model.state import Phase

LEVELS = pytest.mark.parametrize("level", ["easy", "normal", "hard"])


def chosen(game, level):
    return game.rules.write(game.rules.computer_move(level, game.view, Random(1)))


@cache
def in_round_four(phase):
    return opening("paris", 4).play_until(phase, 4)


@LEVELS
@pytest.mark.parametrize("phase", [Phase.AUCTION, Phase.PICKS, Phase.FIRST_ACTION])
def test_hidden_hands_and_the_order_of_decks_do_not_change_a_move(level, phase):
    game = copy(in_round_four(phase))
    before, state = chosen(game, level), game.state
    hands, decks = list(state.hands), [deck[::-1] for deck in state.decks]
    for other in set(range(4)) - {game.seat}:
        cards, held = (*decks[other], *hands[other]), len(hands[other])
        hands[other], decks[other] = tuple(sorted(cards[:held])), cards[held:]
    game.state = replace(
        state, hands=tuple(hands), decks=tuple(decks), auction_deck=state.auction_deck[::-1]
    )

    assert game.state.hands != state.hands
    assert chosen(game, level) == before


@LEVELS
def test_it_turns_its_cash_into_hp_with_its_last_action(level):
    game = staged("town", "strip leisure", round=6, queue=(0, 1)).stage_player(money=20)

    assert "fair buy 5" in chosen(game.lay(0, "villa L4 L2 fair"), level)


def auction(map_id, cash, *rivals_cash, **position):
    """An auction of the second edition, in which seat 0 is to bid."""
    hands = [""] * (1 + len(rivals_cash))
    game = staged(map_id, *hands, phase=Phase.AUCTION, edition=2, **position)
    for seat, money in enumerate((cash, *rivals_cash)):
        game.stage_player(seat, money=money)
    return game


def contest(cash, *rivals_cash):
    """An auction for one strong card, two Voids and the river's only passenger."""
    deck = {"auction": {"2": ["rail3 leisure worker calm", *["void"] * 20]}}
    source = {**document("paris", 2), "deck": deck}
    return auction(source, cash, *rivals_cash, offer=(301, 302, 303), passengers=("marais",))


@LEVELS
def test_it_bids_for_a_prize_but_not_for_nothing(level):
    stressed = auction("new-york", 40, 3, round=6).stage_player(stress=4)

    assert chosen(contest(40, 3, 3), level).startswith("bid")
    assert chosen(stressed, level) == "pass"


@LEVELS
def test_it_keeps_its_last_dollars_when_the_places_are_alike(level):
    assert chosen(auction("new-york", 3, 3, 3, 3), level) in ("pass", "bid 1")


def test_it_jumps_out_of_reach_of_rivals_and_no_further():
    amount = int(chosen(contest(40, 2, 2), "hard").split()[1])

    assert 2 <= amount <= 2 + 3  # their cash, and what Money icons they may hold


def test_it_does_not_chase_a_rival_who_has_bid_more_than_the_prize_is_worth():
    game = contest(40, 60, 3).stage_player(1, bid=35)

    assert chosen(game, "hard") in ("pass", "bid 1", "bid 2", "bid 3")  # at most for second place


def test_a_passenger_is_safer_the_fewer_rivals_can_reach_it():
    def chance(map_id, site, *links):
        game = staged(map_id, "", "", "", phase=Phase.FIRST_ACTION, queue=(0, 1, 2))
        for seat, link in enumerate(links, 1):
            game.lay(seat, link)
        return Rivals(game.board, game.view).chance_of(site, 1)

    links = "upper-east H7 H8 midtown", "upper-east G7 G9 midtown"
    alone, one, both = (chance("new-york", "midtown", *links[:rivals]) for rivals in range(3))

    assert 1 == alone > one > both > 0
    assert one > chance("paris", "marais")


def test_hard_moves_the_passenger_that_the_others_could_take_before_its_own():
    game = staged("paris", "strip residence, strip", phase=Phase.FIRST_ACTION, queue=(0, 1, 2))
    game.stage(passengers=("champs", "samaritaine"), refill="industry")

    assert chosen(game.lay(0, "batignolles D2 D4 champs"), "hard").startswith("trip samaritaine")


def test_hard_builds_the_link_that_its_next_action_travels():
    game = staged("town", "rail3, residence, strip leisure", round=6, queue=(0, 0, 1), edition=2)
    game.stage(passengers=("villa",)).stage_player(money=20)
    game.play(chosen(game, "hard"))
    game.play(chosen(game, "hard"))

    assert game.moves[0].startswith("build fair")
    assert game.moves[1].startswith("trip villa seat0 fair buy")


@LEVELS
def test_it_rides_a_rivals_link_when_that_pays(level):
    game = staged("town", "strip leisure", round=6, queue=(0, 1)).stage_player(money=25)

    assert chosen(game.lay(1, "villa L4 L2 fair"), level).startswith("trip villa seat1 fair buy")


def test_for_a_void_it_discards_a_card_without_a_consequence():
    source = town_document(edition=2)
    game = staged(source, "calm; discard, calm; stress, calm; fee", phase=Phase.PICKS, offer=(301,))

    assert chosen(game, "hard") == f"pick 301 lose {FILLERS[0]}"


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_hard_finds_no_fault_with_its_own_actions_and_can_play_the_next_that_it_planned(
    edition, seed
):
    game = opening("new-york", 3, seed, edition).play_until(Phase.LAST_ACTIONS, 2 + seed)
    move = hard.hard(game.board, game.view, Random(0))
    found = hard.judge(game.board, game.view, move, Random(0))
    (later,) = found.better.later

    assert (found.better.move, found.loss) == (move, 0)
    assert game.play(game.rules.write(move)).written(game.rules.write(later))


def a_trap():
    """The only Leisure icon is on the card that would also upgrade the link."""
    hand = "strip upgrade-link leisure, upgrade-link residence calm money4, residence"
    game = staged("town", hand, round=6, queue=(0, 0, 1)).hold(0, 201, 202, 203)
    return game.lay(0, "villa L4 L2 fair").stage_player(money=12)


def test_hard_upgrades_without_the_card_that_its_trip_needs():
    game = a_trap()
    game.play(chosen(game, "hard"))
    game.play(chosen(game, "hard"))

    assert sorted(move.split()[0] for move in game.moves) == ["trip", "upgrade"]
    assert game.player().hp == 3 + 1 + 4


def test_a_second_opinion_prices_a_wasted_action_and_agrees_with_its_own():
    game = a_trap()

    def opinion(text):
        return game.rules.second_opinion(game.view, game.rules.parse(game.view, text), Random(1))

    wasted = opinion("take money")
    assert wasted.loss == pytest.approx(3, abs=1.2)
    assert game.rules.draft(game.view, wasted.draft).move == chosen(game, "hard")
    assert opinion(chosen(game, "hard")).loss == 0


def test_progress_is_the_final_score_if_the_game_ended_now():
    game = staged("town").lay(0, "home A2 A4 mill").stage_player(hp=4, money=21, stress=3)

    assert game.rules.progress(game.state) == (4 + 3 + 2 - 5, -1)

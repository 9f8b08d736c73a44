from copy import copy
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.support.tramways import opening, staged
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


@LEVELS
def test_it_bids_to_be_first_at_the_river_but_not_for_nothing(level):
    paris = staged("paris", phase=Phase.AUCTION, passengers=("marais",)).stage_player(money=40)
    stressed = staged("new-york", phase=Phase.AUCTION, round=6).stage_player(money=40, stress=4)

    assert chosen(paris, level).startswith("bid")
    assert chosen(stressed, level) == "pass"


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

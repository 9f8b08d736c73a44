"""Seeded games of each edition and size, half played by `easy` and half by pressing any button."""

from collections import Counter, deque
from dataclasses import replace
from random import Random

import pytest

from tests.support.catalog import every_edition
from tests.support.tramways import Game, opening
from trackside.engine.record import replay
from trackside.engine.tramways.model import events
from trackside.engine.tramways.model.moves import Administer, Construct, Trip, UpgradeBuilding
from trackside.engine.tramways.model.state import Phase, sides_of
from trackside.engine.tramways.rules.actions.construct import supply

TABLES = [
    (name, players)
    for name, each in every_edition().items()
    if each.game.id == "tramways"
    for players in range(each.info.min_players, each.info.max_players + 1)
]


def random_move(rules, view, chance):
    text = ""
    while True:
        draft = rules.draft(view, text)
        groups = [*(menu.choices for menu in draft.menus), *draft.keypad, draft.toggles]
        groups = [group for group in groups if group]
        if draft.move and (not groups or chance.random() < 0.4):
            return draft.move
        text = chance.choice(chance.choice(groups)).text if groups else draft.back


def check_cards(game, gone_from_offer):
    state, position = game.state, game.position
    piles = [*state.hands, *state.decks, *(player.discards for player in position.players)]
    piles += [*state.books, state.auction_deck, position.offer, gone_from_offer]
    piles += supply(game.board, position).values()
    counts = Counter(card for pile in piles for card in pile)
    for seat, player in enumerate(position.players):
        mine = (*state.hands[seat], *state.decks[seat], *player.discards)
        parcels = {site for site, owner in position.owners.items() if owner == seat}
        assert {str(card) for card in mine if card < 100} == parcels
        assert (player.hand_size, player.deck_size) == (
            len(state.hands[seat]),
            len(state.decks[seat]),
        )
    return counts


def check_board(game):
    position = game.position
    sides = [side for link in position.links for side in sides_of(link.path)]
    assert len(sides) == len(set(sides))
    assert set(position.passengers) <= position.buildings.keys()
    for seat, player in enumerate(position.players):
        assert player.tiles + sum(len(k.tiles) for k in position.links if k.owner == seat) == 24
        assert min(player.money, player.workers, player.tiles, player.stress) >= 0
        assert player.stress < len(game.board.numbers.stress_track)


def count_passengers(board, waiting, happened):
    """Brings the count of those who wait up to date."""
    room = Counter({site: board.capacity(site) for site in board.sites})
    for event in happened:
        match event.move.deed if isinstance(event, events.Moved) else event:
            case Trip(start):
                assert waiting[start]
                waiting[start] -= 1
            case Construct(site) | UpgradeBuilding(site):
                waiting[site] += 1
            case Administer(_, sites):
                waiting.update(sites)
            case events.Refilled(sites):
                waiting.update(sites)
                assert waiting <= room
        waiting &= room


@pytest.mark.parametrize(("map_id", "players"), TABLES)
def test_every_game_ends_after_round_six_and_conserves_all_its_parts(map_id, players):
    game, chance = Game(every_edition()[map_id], players, players), Random(f"{map_id}{players}")
    waiting, cards, spare = Counter(game.position.passengers), None, []
    while game.position.phase is not Phase.OVER:
        before, told = game.position, len(game.events)
        seat = chance.choice(before.to_move)
        view = game.state.view(seat)
        if chance.random() < 0.5:
            game.play(random_move(game.rules, view, chance), seat=seat)
        else:
            game.play(game.rules.write(game.rules.computer_move("easy", view, chance)), seat=seat)

        if before.phase is Phase.PICKS and game.position.phase is not Phase.PICKS and players == 2:
            spare += [card for card in before.offer if card not in game.state.hands[seat]]
        if game.position.phase is not Phase.DRAFT:
            now = check_cards(game, spare)
            cards = cards or now
            assert now == cards
        check_board(game)
        count_passengers(game.board, waiting, game.events[told:])
        assert waiting == Counter(game.position.passengers)
        assert len(game.moves) < 600

    actions = Counter(
        e.seat for e in game.events if isinstance(e, events.Moved) and e.before.phase.acting
    )
    assert (game.position.round, actions) == (6, dict.fromkeys(range(players), 18))
    assert {card: count for card, count in cards.items() if count > 1} == {
        101: players,
        102: players,
    }
    (replayed,) = deque(replay(game.rules, game.match.record(game.state, game.moves)), maxlen=1)
    assert replace(replayed, chance=None) == replace(game.state, chance=None)


@pytest.mark.parametrize("map_id", ["paris", "new-york"])
@pytest.mark.parametrize("edition", [1, 2])
def test_nothing_public_and_nothing_of_another_seat_depends_on_a_hand_or_a_decks_order(
    map_id, edition
):
    game = opening(map_id, 3, edition=edition).play_until(Phase.FIRST_ACTION, 4)
    state, rules, presenter = game.state, game.rules, game.match.presenter
    seat = game.seat
    hands, decks = list(state.hands), list(state.decks)
    for other in set(range(3)) - {seat}:
        cards = (*hands[other], *decks[other])[::-1]
        hands[other] = tuple(sorted(cards[: len(hands[other])]))
        decks[other] = cards[len(hands[other]) :]
    changed = replace(
        state,
        hands=tuple(hands),
        decks=tuple(decks),
        auction_deck=state.auction_deck[::-1],
        books=tuple(book[:1] + book[:0:-1] for book in state.books),
    )
    assert changed.hands != state.hands

    def seen(state):
        view = rules.private_view(state, seat)
        step = rules.apply(state, seat, rules.computer_move("easy", view, Random(1)))
        public = rules.public_view(step.state)
        told = [presenter.tell(event) for event in step.events]
        return view, rules.suggest(view), public, told, presenter.picture(public)

    assert seen(changed) == seen(state)

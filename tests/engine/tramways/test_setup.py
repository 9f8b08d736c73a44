import pytest

from tests.support.tramways import opening
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase

pytestmark = pytest.mark.quick


def drafted(map_id="paris", players=3):
    return opening(map_id, players).play(*(f"pick {n}" for n in range(1, 4 * players + 1)))


def test_everybody_starts_alike():
    for player in opening("paris", 3).position.players:
        assert (player.money, player.workers, player.tiles, player.hand_limit) == (3, 2, 24, 7)
        assert (player.hp, player.stress) == (0, 0)


def test_all_parcels_lie_face_up_and_every_printed_building_has_a_passenger():
    game = opening("paris", 3)
    sites = game.board.sites.values()

    assert {str(card) for card in game.position.offer} == {s.id for s in sites if not s.printed}
    assert set(game.position.passengers) == {s.id for s in sites if s.printed}


def test_a_drafted_parcel_is_gone():
    assert opening("paris", 3).play("pick 7").broken_rule("pick 7") is Rule.NOT_ON_OFFER


def test_the_spare_parcels_are_drawn_at_random():
    def spares(seed):
        game = opening("paris", 3, seed).play(*(f"pick {n}" for n in range(1, 13)))
        return frozenset(card for card in game.state.auction_deck if card < 100)

    assert len({spares(seed) for seed in range(5)}) == 5


def test_the_ticket_books_are_picked_from_in_reverse_and_show_their_next_card():
    game = drafted()
    first_book = game.state.books[0]
    assert [book.size for book in game.position.books] == [4, 4, 4]
    assert game.position.queue == (2, 1, 0)
    assert game.broken_rule(f"pick {first_book[1]}") is Rule.NOT_ON_OFFER

    game.play(*(f"pick {card}" for card in first_book[:3]))

    assert game.hand(0) == [1, 2, 11, 12, 101, 102, first_book[2]]
    assert game.position.phase is Phase.AUCTION
    assert sorted(seat for event in game.events for seat in event.new_hands) == [0, 1, 2]


@pytest.mark.parametrize(
    ("map_id", "players", "message"),
    [("paris", 2, "Paris is for 3–5 players, not 2"), ("new-york", 5, "2–4 players, not 5")],
)
def test_a_table_of_the_wrong_size_is_refused(map_id, players, message):
    with pytest.raises(Refusal, match=message):
        opening(map_id, players)

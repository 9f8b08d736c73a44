"""A move, as an event holds it, comes back from JSON as the same kind of move."""

from typing import get_args

from pydantic import TypeAdapter

from trackside.engine.tramways.model import moves

CHOICES = [moves.Buy(0), moves.Pick(201), moves.Cash()]
DEEDS = [
    moves.Pick(7),
    moves.Bid(1),
    moves.Pass(),
    moves.Build(("A1", "A2", "A3")),
    moves.UpgradeLink("1", "2"),
    moves.Construct("1", "leisure"),
    moves.UpgradeBuilding("1"),
    *(moves.Trip("1", (moves.Leg(None, "2"),), choice) for choice in (*CHOICES, None)),
    moves.TakeMoney(),
    moves.Administer(0),
]


def test_no_kind_of_deed_is_read_back_as_another():
    adapter = TypeAdapter(moves.Move)

    assert set(map(type, DEEDS)) == set(get_args(moves.Deed))
    assert set(map(type, CHOICES)) == set(get_args(moves.DestinationChoice))
    for move in map(moves.Move, DEEDS):
        assert adapter.validate_json(adapter.dump_json(move)) == move

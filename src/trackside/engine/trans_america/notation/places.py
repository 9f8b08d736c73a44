"""Reading a list of cities and junctions, which a player wants to show to the table."""

from trackside.engine.game import MAX_MOVE_LENGTH
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.notation.reader import (
    FILLERS,
    TOWARD,
    is_place,
    read_items,
    tokens_with_commas,
)
from trackside.engine.trans_america.rules.legality import Rule

MAX_PLACES = 8


def read_place_list(setup: Setup, typed: str) -> tuple[Junction, ...]:
    """The junctions that a text names, each once. The ends of a track count as two."""
    city, junction = next(iter(setup.cities)), setup.board.junctions[-1]
    remedy = f"Name up to {MAX_PLACES} cities or junctions, as in `{city}, {junction}`."
    if len(typed) > MAX_MOVE_LENGTH:
        raise Refusal("too-long", "That is too long for a list of places.", remedy)
    items = read_items(setup, tokens_with_commas(typed), lambda: remedy, FILLERS | TOWARD | {"or"})
    places = tuple(dict.fromkeys(filter(is_place, items)))
    if not places:
        raise Refusal(Rule.UNREADABLE, "That names no place.", remedy)
    if len(places) > MAX_PLACES:
        raise Refusal("too-many-places", f"That names {len(places)} places.", remedy)
    return places

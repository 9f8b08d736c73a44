"""Lines that several steps' prompts share, so that each can be played without its picture."""

from collections.abc import Iterator

from trackside.engine.draft import Note
from trackside.engine.trans_america.model.lattice import Junction, bearing
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.words import listed


def cities_left(turn: Turn, view: SeatView, origin: Junction) -> Iterator[str]:
    """A note of the cities yet to reach: how far with hints, or else which way from `origin`."""
    setup, ways = turn.setup, []
    for name, at in zip(view.hand, setup.junctions_of(view.hand), strict=True):
        if at not in turn.network:
            way = turn.routes.distance(turn.hub, at) if setup.hints else bearing(origin, at)
            ways.append(f"{name} `{at}` ({way})")
    if ways:
        measure = "with the track to each" if setup.hints else f"as seen from {origin}"
        yield Note(f"Still to reach, {measure}: {listed(ways)}.")


def coloured_left(turn: Turn) -> Iterator[str]:
    if turn.setup.vexation:
        yield f"Coloured tracks left: {turn.rails.coloured_left(turn.seat)}."


def before_hub(setup: Setup, view: SeatView) -> Iterator[str]:
    """Notes of the player's cities, and of the hubs that are placed."""
    cities = listed(f"{name} `{setup.cities[name].at}`" for name in view.hand)
    yield Note(f"Your cities: {cities}.")
    if hubs := dict.fromkeys(view.position.hubs.values()):
        yield Note(f"Rivals' hubs: {listed(map(setup.label, hubs))}.")

"""Lines that several steps' prompts share, so that each can be played without its picture."""

from collections.abc import Iterator

from trackside.engine.draft import Note
from trackside.engine.trans_america.model.lattice import Junction, bearing, lines_apart
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.words import listed


def cities_left(turn: Turn, view: SeatView, origin: Junction) -> Iterator[str]:
    """A note of the cities yet to reach: their cost with hints, or else the way from `origin`."""
    setup, ways = turn.setup, []
    for name, at in zip(view.hand, setup.junctions_of(view.hand), strict=True):
        if at not in turn.network:
            straight = f"{lines_apart(origin, at)} {bearing(origin, at)}"
            way = turn.routes.distance(turn.hub, at) if setup.hints else straight
            ways.append(f"{name} `{at}` ({way})")
    if ways:
        measure = "with the track to each" if setup.hints else f"in lines from {origin}"
        yield Note(f"Still to reach, {measure}: {listed(ways)}.")


def rivals_beside(turn: Turn, view: SeatView, origin: Junction) -> Iterator[str]:
    """A note of the neighbours of `origin` with a rival's hub, or track that the player may use."""
    hubs = view.position.hubs.values()
    if found := [
        at
        for at in turn.setup.board.neighbours[origin]
        if at not in turn.network and (at in hubs or len(turn.rails.reach(turn.seat, at)) > 1)
    ]:
        yield Note(f"Next to {origin}: a rival's network at {listed(found)}.")


def doubles_barred(turn: Turn, origin: Junction) -> Iterator[str]:
    """A note of the double lines that cannot be the second track.

    They leave `origin`, or the first track's end if the arrows could not go on from there.
    """
    if turn.allowance != 1:
        return
    stuck = {turn.laid[0].end} - {track.start for track in turn.options()}
    if barred := [
        f"`{track}`"
        for start in filter(None, (*stuck, origin))
        for track, line, cost in turn.setup.board.exits[start]
        if cost > turn.allowance and line not in turn.rails.owners
    ]:
        yield Note(f"Double line{'s' * (len(barred) > 1)}, so not this turn: {listed(barred)}.")


def coloured_left(turn: Turn) -> Iterator[str]:
    if turn.setup.vexation:
        yield f"Coloured tracks left: {turn.rails.coloured_left(turn.seat)}."


def before_hub(setup: Setup, view: SeatView) -> Iterator[str]:
    """Notes of the player's cities, and of the hubs that are placed."""
    cities = listed(f"{name} `{setup.cities[name].at}`" for name in view.hand)
    yield Note(f"Your cities: {cities}.")
    if hubs := dict.fromkeys(view.position.hubs.values()):
        yield Note(f"Rivals' hubs: {listed(map(setup.label, hubs))}.")

"""Lines that several steps' prompts share, so that each can be played without its picture."""

from collections.abc import Iterator, Sequence

from trackside.engine.draft import Note
from trackside.engine.trans_america.advice.aims import aim_of, aims_of, joining, rival_networks
from trackside.engine.trans_america.model.lattice import Junction, bearing, lines_apart
from trackside.engine.trans_america.model.moves import LayTracks, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.trans_america.rules.routes import steiner_tree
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


def near(setup: Setup, junction: Junction) -> str:
    return "" if junction in setup.city_at else f"near {setup.nearest_city(junction).name}"


def hub_site(setup: Setup, view: SeatView, at: Junction) -> str:
    shared = "which joins a rival's hub" * (at in view.position.hubs.values())
    return ", ".join(filter(None, (f"**{setup.label(at)}**", near(setup, at), shared)))


def drafted(fresh: Turn, view: SeatView, tracks: tuple[Track, ...]) -> str:
    """The tracks so far, where they lead, and whom they join."""
    told = f"Draft: `{LayTracks(tracks)}`, {_course(fresh, view, tracks)}."
    joins = joining(rival_networks(fresh, view), tracks)
    return f"{told} It {joins}." if joins else told


def _course(fresh: Turn, view: SeatView, tracks: Sequence[Track]) -> str:
    """Which way tracks run, and with hints what they lead toward."""
    setup = fresh.setup
    course = listed(dict.fromkeys(bearing(track.start, track.end) for track in tracks))
    course += " over a double line" * (tracks[0].line in setup.board.doubles)
    if setup.hints and (aim := aim_of(aims_of(fresh, view), tracks)):
        return f"{course}, {aim.heading(tracks)}"
    reached = [setup.name_of(track.end) for track in tracks if track.end in setup.city_at]
    return f"{course}, to {listed(reached)}" if reached else course


def ends_round(fresh: Turn, view: SeatView, tracks: Sequence[Track], could_add: bool) -> str:
    """With hints, says so if the first track joins all the player's cities."""
    if not (fresh.setup.hints and tracks):
        return ""
    first = fresh.lay(tracks[0])
    if not first.rails.joins(fresh.seat, fresh.setup.junctions_of(view.hand)):
        return ""
    unlaid = ", so a second track is not laid" * (could_add or len(tracks) > 1)
    return f"`{first.move}` joins all your cities! That ends the round{unlaid}."


def route_cost(turn: Turn, view: SeatView, dotted: bool = True) -> Iterator[str]:
    if turn.setup.hints:
        to_go = steiner_tree(turn.routes, turn.setup.junctions_of(view.hand)).cost
        when = "would then cost" if turn.laid else "costs"
        route = "Your cheapest route" + ", dotted," * dotted
        yield f"{route} {when} {to_go}." if to_go else "That joins all your cities!"

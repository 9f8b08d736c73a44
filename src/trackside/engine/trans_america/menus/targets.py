"""The junctions and lines that are marked to be tapped. Only hints rank them by a route."""

from collections.abc import Iterator, Sequence

from trackside.engine.draft import Choice
from trackside.engine.trans_america.advice.aims import aim_of, aims_of, joining, rival_networks
from trackside.engine.trans_america.advice.ranking import ranked_hubs, ranked_tracks
from trackside.engine.trans_america.menus import prompts
from trackside.engine.trans_america.menus.places import place_of
from trackside.engine.trans_america.menus.steps import own_tracks
from trackside.engine.trans_america.menus.taps import turns_to_extend
from trackside.engine.trans_america.model.lattice import Junction, bearing
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn


def hub_targets(setup: Setup, view: SeatView, chosen: Move | None) -> Iterator[Choice]:
    cities, rivals = setup.junctions_of(view.hand), view.position.hubs.values()
    sites = [site for site, _ in ranked_hubs(setup, view)]
    for site in sites if setup.hints else sorted(sites, key=lambda site: site not in cities):
        if (hub := PlaceHub(site)) != chosen:
            notes = (
                "your city" if site in cities else prompts.near(setup, site),
                "joins a rival's hub" * (site in rivals),
            )
            yield Choice(f"Hub at {setup.label(site)}", str(hub), _joined(notes), site)


def line_targets(fresh: Turn, turn: Turn, view: SeatView) -> Iterator[Choice]:
    setup, seen = fresh.setup, {track.line for track in turn.laid}
    for kept in turns_to_extend(fresh, turn):
        aims = aims_of(kept, view) if setup.hints else []
        rivals = rival_networks(kept, view)
        staying = {track.line for track in kept.laid}
        dropped = LayTracks(tuple(track for track in turn.laid if track.line not in staying))
        for track in _in_order(kept, view):
            if track.line in seen:
                continue
            seen.add(track.line)
            aim = aim_of(aims, [track])
            notes = (
                bearing(track.start, track.end),
                "a double line" * (track.line in setup.board.doubles),
                aim.heading([track]) if aim else "",
                joining(rivals, [track]),
                f"in place of {dropped}" * bool(dropped.tracks),
            )
            label = f"{setup.label(track.start)} to {setup.label(track.end)}"
            text = str(LayTracks((*kept.laid, track)))
            yield Choice(label, text, _joined(notes), place_of(track.line))


def last_built(turn: Turn, view: SeatView) -> Junction:
    """The end of the player's latest track, or else their hub."""
    return [turn.hub, *(track.end for track in (*own_tracks(view), *turn.laid))][-1]


def _in_order(turn: Turn, view: SeatView) -> list[Track]:
    tracks = [rated.tracks[-1] for rated in ranked_tracks(turn, view.hand, turn.options())]
    latest = last_built(turn, view)
    return tracks if turn.setup.hints else sorted(tracks, key=lambda each: latest not in each.line)


def _joined(notes: Sequence[str]) -> str:
    return ", ".join(filter(None, notes))

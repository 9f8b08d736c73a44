"""Why a move is proposed, in a line that rests only on what the player can see."""

from collections.abc import Sequence

from trackside.engine.trans_america.advice.aims import Networks, joining
from trackside.engine.trans_america.advice.proposals import ProposedTurn
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.trans_america.rules.routes import Routes

_NEAR = 4  # points of track, which is two turns


def why_turn(turn: Turn, proposed: ProposedTurn, rivals: Networks, to_go: int) -> str:
    """A clause for a turn, where `to_go` was left to build before it."""
    aim, tracks, left = proposed.aim, proposed.rated.tracks, proposed.rated.to_go or 0
    if not left:
        return "it joins your last city, which ends the round"
    spent = sum(turn.setup.board.costs[track.line] for track in tracks)
    if joining(rivals, tracks):
        gain = "you can then build on from a rival's track"
    elif away := aim.left_after(tracks):
        gain = f"it brings {'' if aim.is_city else 'the '}{aim.name} from {aim.away} away to {away}"
    else:
        gain = f"it reaches {aim.name}"
    if to_go - left == spent:
        return f"all of it is on your cheapest route, and {gain}"
    return f"{gain}, though {'only half' if left < to_go else 'none'} of it shortens your route"


def why_hub(
    routes: Routes, view: SeatView, cities: Sequence[Junction], site: Junction, detour: int
) -> str:
    """A clause for a hub that lies `detour` off the cheapest route."""
    place = "no free junction is nearer to your route" if detour else "it wastes no track"

    def spread(at: Junction) -> int:
        return sum(routes.distance(at, city) for city in cities)

    if site in cities and spread(site) == min(map(spread, cities)):
        return f"{place}, and none of your cities is more central"
    nearest = min((routes.distance(site, hub) for hub in view.position.hubs.values()), default=None)
    if nearest is not None and nearest <= _NEAR:
        return f"{place}, and a rival is near, whose track may serve you"
    if site in cities:
        return f"{place}, and you start with one of your cities reached"
    return f"{place}, and you can build toward several cities from it"

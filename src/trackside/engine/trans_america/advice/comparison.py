"""What one move gains over another, for the review. It uses only what the player could see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position, SeatView
from trackside.engine.trans_america.rules.routes import Routes, SteinerTree, steiner_tree
from trackside.engine.words import counted, listed

_MAX_NAMES = 3
_LIKELIER = 0.2  # a smaller difference between two shares of the guesses is noise


@dataclass(frozen=True)
class _After:
    """The board after one of the two moves."""

    setup: Setup
    view: SeatView
    move: Move

    @cached_property
    def position(self) -> Position:
        return replace(self.view.position, moves=(*self.view.position.moves, self.move))

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.setup.board, self.position.rails, self.view.seat)

    @property
    def hub(self) -> Junction:
        return self.position.hubs[self.view.seat]

    @property
    def tracks(self) -> Sequence[Track]:
        return self.move.tracks if isinstance(self.move, LayTracks) else ()

    @cached_property
    def tree(self) -> SteinerTree:
        return steiner_tree(self.routes, self.setup.junctions_of(self.view.hand))

    @cached_property
    def away(self) -> dict[str, int]:
        """The track that is missing to each of the player's cities."""
        cities = self.setup.cities
        return {name: self.routes.distance(self.hub, cities[name].at) for name in self.view.hand}

    @cached_property
    def to_rivals(self) -> list[int]:
        hubs = self.view.position.hubs
        return [self.routes.distance(self.hub, hubs[s]) for s in self.view.rivals if s in hubs]

    @cached_property
    def rivals_ways(self) -> dict[str, int]:
        """For each city that a rival may hold, all the rivals' distances to it together."""
        board, position = self.setup.board, self.position
        ways = [
            Routes(board, position.rails, seat).distances_from(position.hubs[seat])
            for seat in self.view.rivals
        ]
        cities = (city for city in self.setup.cities.values() if city.name not in self.view.hand)
        return {city.name: sum(way[city.at] for way in ways) for city in cities}


def compare(
    setup: Setup, view: SeatView, played: Move, better: Move, by_rivals: Mapping[Line, float]
) -> tuple[str, ...]:
    """Sentences on how `better` differs from `played`, its gains first.

    `by_rivals` has the estimated chance that a rival lays each of their lines in this round.
    """
    yours, its = _After(setup, view, played), _After(setup, view, better)
    found = _hubs(yours, its) if isinstance(better, PlaceHub) else _turns(yours, its, by_rivals)
    return tuple(found) or ("It lies better for the track that the rivals seem likely to lay.",)


def _hubs(yours: _After, its: _After) -> Iterator[str]:
    needed, instead = (each.tree.cost_with(each.hub) for each in (its, yours))
    if needed < instead:
        yield f"It leaves {needed} to build; yours lay off your route, and left {instead}."
    furthest = max(yours.away, key=yours.away.__getitem__)
    if sum(its.away.values()) < sum(yours.away.values()):
        there = f"{furthest} is {its.away[furthest]} away, not {yours.away[furthest]}"
        nearer = its.away[furthest] < yours.away[furthest]
        yield "It is more central to your cities" + (f": {there}." if nearer else ".")
    if its.to_rivals and (gap := min(its.to_rivals)) > (mine := min(yours.to_rivals)):
        yield (
            f"It is {gap} from the nearest rival's hub, not {mine}. "
            "Track near a rival is often laid for you, and yours there helps them."
        )


def _turns(yours: _After, its: _After, by_rivals: Mapping[Line, float]) -> Iterator[str]:
    left, instead = its.tree.cost, yours.tree.cost
    if not left and instead:
        yield f"It joins all your cities and ends the round; yours left {instead} to build."
        return
    if left < instead:
        yield f"It leaves {left} to build, where yours left {instead}."

    def likelihood(each: _After) -> float:
        return sum(by_rivals[track.line] for track in each.tracks) / len(each.tracks)

    if likelihood(yours) > likelihood(its) + _LIKELIER:
        yield "You could have waited: a rival might well have laid that track for you."
    helped, spared = (
        [city for city, way in one.rivals_ways.items() if way < other.rivals_ways[city]]
        for one, other in ((yours, its), (its, yours))
    )
    if len(helped) > len(spared):
        helped.sort(key=lambda city: yours.rivals_ways[city] - its.rivals_ways[city])
        yield f"It helps the rivals less: after yours they are nearer to {_some(helped)}."
    if (joins := its.to_rivals.count(0)) > yours.to_rivals.count(0):
        yield "It joins a rival's network, from which you can then build on."
    elif joins < yours.to_rivals.count(0):
        yield "Yours paid to join a rival's network, which that rival might have done for you."
    coloured, used = (sum(track.coloured for track in each.tracks) for each in (its, yours))
    if coloured > used:
        yield "It lays coloured track, which no rival can use."
    elif coloured < used:
        yield f"It saves {counted(used - coloured, 'coloured track')} for later."
    if its.away != yours.away:
        yield f"Track still missing: {_missing(yours, its)}."
    if left > instead:
        yield f"Its price: it leaves {left} to build for now, where yours left {instead}."


def _missing(yours: _After, its: _After) -> str:
    differing = (city for city in its.away if its.away[city] != yours.away[city])
    cities = sorted(differing, key=lambda city: its.away[city] - yours.away[city])
    return ", ".join(f"{its.away[c]} to {c} (yours {yours.away[c]})" for c in cities)


def _some(names: Sequence[str]) -> str:
    if len(names) <= _MAX_NAMES + 1:
        return listed(names)
    return listed([*names[:_MAX_NAMES], f"{len(names) - _MAX_NAMES} more cities"])

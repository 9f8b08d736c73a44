"""Which moves are legal. Only the public position is consulted, so a refusal betrays no hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, reduce

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal, game_over, not_your_turn
from trackside.engine.search import reachable
from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.rails import COLOURED_TRACKS, Rails
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position
from trackside.engine.trans_america.rules.routes import Routes
from trackside.engine.words import listed

_TURN = "A turn is one double line, or one or two single lines."
_MAX_COLOURED_PER_JUNCTION = 2


class Rule(StrEnum):
    UNREADABLE = "unreadable"
    AMBIGUOUS = "ambiguous"
    NO_SUCH_JUNCTION = "no-such-junction"
    GAME_OVER = "game-over"
    NOT_YOUR_TURN = "not-your-turn"
    NO_DEAL = "no-deal"
    NO_PASSING = "no-passing"
    HUB_FIRST = "hub-first"
    ONE_HUB = "one-hub"
    HUB_TAKEN = "hub-taken"
    NOT_NEIGHBOURS = "not-neighbours"
    OCCUPIED = "occupied"
    NOT_JOINED_TO_HUB = "not-joined-to-hub"
    TOO_MUCH_TRACK = "too-much-track"
    NO_VEXATION = "no-vexation"
    NO_COLOURED_LEFT = "no-coloured-left"
    CROWDED_JUNCTION = "crowded-junction"
    CUTS_OFF = "cuts-off"


@dataclass(frozen=True)
class Turn:
    """A building turn, before or between its tracks."""

    setup: Setup
    rails: Rails
    seat: Seat
    hub: Junction
    laid: tuple[Track, ...] = ()

    @classmethod
    def of(cls, setup: Setup, position: Position, seat: Seat) -> "Turn":
        return cls(setup, position.rails, seat, position.hubs[seat])

    @cached_property
    def network(self) -> set[Junction]:
        return self.rails.reach(self.seat, self.hub)

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.setup.board, self.rails, self.seat)

    @property
    def move(self) -> LayTracks:
        return LayTracks(self.laid)

    @property
    def allowance(self) -> int:
        return 2 - sum(self.setup.board.costs[track.line] for track in self.laid)

    def options(self) -> Iterator[Track]:
        """Every black track that may come next, in board order, from each end that is joined."""
        board, allowance, taken = self.setup.board, self.allowance, self.rails.owners
        for start in sorted(self.network, key=board.index.__getitem__):
            for track, line, cost in board.exits[start]:
                if cost <= allowance and line not in taken:
                    yield track

    def lay(self, track: Track) -> "Turn":
        """The turn with one more track, which is turned to point away from the network."""
        self._check_line(track)
        if self.network.isdisjoint(track.line):
            raise Refusal(
                Rule.NOT_JOINED_TO_HUB,
                f"Track must connect to your hub at {self.hub}, and `{track}` does not.",
                f"Build on from your hub, or from track joined to it: {self._example(track)}.",
            )
        if track.coloured:
            self._check_colour(track)
        outward = track if track.start in self.network else track.reversed()
        return replace(self, rails=self.rails.plus(self.seat, track), laid=(*self.laid, outward))

    def allows(self, track: Track, *later: Track) -> bool:
        try:
            reduce(Turn.lay, later, self.lay(track))
        except Refusal:
            return False
        return True

    def nearest_option(self) -> Track | None:
        """The legal track nearest to the hub, as an example for a remedy."""
        distance = Routes(self.setup.board, Rails({}), self.seat).distance
        return min(self.options(), key=lambda track: distance(self.hub, track.start), default=None)

    def _example(self, wanted: Track) -> str:
        """The legal track that comes closest to the wanted one."""
        distance = Routes(self.setup.board, Rails({}), self.seat).distance
        closest = min(
            self.options(),
            key=lambda track: distance(track.end, wanted.end) + distance(track.start, wanted.start),
            default=None,
        )
        if closest is None:
            return f"`{self.move}` alone would work"
        return f"`{LayTracks((*self.laid, closest))}` would work"

    def _check_line(self, track: Track) -> None:
        board = self.setup.board
        if track.line not in board.costs:
            raise Refusal(
                Rule.NOT_NEIGHBOURS,
                f"A track joins two neighbouring junctions, and `{track}` does not.",
                f"{track.start} touches {listed(board.neighbours[track.start])}.",
            )
        if board.costs[track.line] > self.allowance:
            double = next((t for t in (*self.laid, track) if t.line in board.doubles), None)
            excess = f"`{double}` is a double line." if double else "That is more than two."
            raise Refusal(Rule.TOO_MUCH_TRACK, f"{_TURN} {excess}", f"Play just `{self.move}`.")
        if track.line in self.rails.owners:
            raise Refusal(
                Rule.OCCUPIED,
                f"A line holds one track, and `{track}` already has one.",
                f"Choose an empty line: {self._example(track)}.",
            )

    def _check_colour(self, track: Track) -> None:
        remedy = f"Lay it black, as `{replace(track, coloured=False)}`."
        if not self.setup.vexation:
            why = "`=` lays a coloured track, and this game is played without Vexation."
            raise Refusal(Rule.NO_VEXATION, why, remedy)
        if not self.rails.coloured_left(self.seat):
            why = f"You have {COLOURED_TRACKS} coloured tracks a round, and all are laid."
            raise Refusal(Rule.NO_COLOURED_LEFT, why, remedy)
        for end in track.line:
            if sum(end in line for line in self.rails.coloured) >= _MAX_COLOURED_PER_JUNCTION:
                why = f"At most two coloured tracks may touch a junction, and {end} has two."
                raise Refusal(Rule.CROWDED_JUNCTION, why, remedy)
        if self._cuts_off(track.line):
            why = f"Every junction must stay open to all players, and `{track}` would wall one off."
            raise Refusal(Rule.CUTS_OFF, why, remedy)

    def _cuts_off(self, line: Line) -> bool:
        # The board is in one piece for everybody, so it stays so if there is a way round the line.
        others = (seat for seat in range(self.setup.players) if seat != self.seat)
        exits = self.setup.board.exits

        def way_round(closed: frozenset[Line]) -> bool:
            def onward(at: Junction) -> list[Junction]:
                return [track.end for track, way, _ in exits[at] if way not in closed]

            return line[1] in reachable(line[0], onward)

        return not all(map(way_round, {self.rails.walls(seat) | {line} for seat in others}))


def hub_sites(setup: Setup, position: Position) -> list[Junction]:
    taken = set(position.hubs.values()) if setup.box_rules else set()
    return [junction for junction in setup.board.junctions if junction not in taken]


def free_hub_site(setup: Setup, position: Position, wanted: Iterable[Junction]) -> Junction:
    """An example hub for a remedy: the first wanted junction that is free, or else any."""
    free = hub_sites(setup, position)
    return next((junction for junction in wanted if junction in free), free[0])


def check_to_move(position: Position, seat: Seat) -> None:
    if position.to_move is None:
        raise game_over(Rule.GAME_OVER)
    if seat != position.to_move:
        raise not_your_turn(Rule.NOT_YOUR_TURN)


def check_move(setup: Setup, position: Position, seat: Seat, move: Move) -> Move:
    """The move as a record has it, or a `Refusal`."""
    check_to_move(position, seat)
    if isinstance(move, PlaceHub):
        _check_hub(setup, position, seat, move.at)
        return move
    if seat not in position.hubs:
        example = free_hub_site(setup, position, (track.start for track in move.tracks))
        why = "Your first turn of a round places your hub, and lays no track."
        raise Refusal(Rule.HUB_FIRST, why, f"Name any junction, as in `hub {example}`.")
    if not move.tracks:
        raise Refusal(Rule.NO_PASSING, "Nobody may pass.", _TURN)
    turn = Turn.of(setup, position, seat)
    for track in move.tracks:
        check_on_board(setup, track.start)
        check_on_board(setup, track.end)
        turn = turn.lay(track)
    return turn.move


def check_on_board(setup: Setup, junction: Junction) -> None:
    junctions = setup.board.junctions
    if junction not in setup.board.index:
        row = [other for other in junctions if other[0] == junction[0]]
        raise Refusal(
            Rule.NO_SUCH_JUNCTION,
            f"This board has no junction {junction}.",
            f"Row {junction[0]} lies between {row[0]} and {row[-1]}; see the picture."
            if row
            else f"Its rows go from {junctions[0][0]} to {junctions[-1][0]}.",
        )


def second_hub(setup: Setup, position: Position, seat: Seat) -> Refusal:
    """The refusal of a hub from a player who has placed theirs."""
    return Refusal(
        Rule.ONE_HUB,
        f"You place one hub a round, and yours stands at {position.hubs[seat]}.",
        f"Lay track now, as in `{Turn.of(setup, position, seat).nearest_option()}`.",
    )


def _check_hub(setup: Setup, position: Position, seat: Seat, at: Junction) -> None:
    check_on_board(setup, at)
    if seat in position.hubs:
        raise second_hub(setup, position, seat)
    if at not in hub_sites(setup, position):
        example = free_hub_site(setup, position, setup.board.neighbours[at])
        why = f"With the box rules no two hubs share a junction, and {at} has one."
        raise Refusal(Rule.HUB_TAKEN, why, f"Choose another, as in `hub {example}`.")

"""All that the public board shows, in words, for a player who cannot see it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from trackside.engine.game import Seat
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import (
    Junction,
    bearing,
    row_and_column,
)
from trackside.engine.trans_america.model.moves import LayTracks
from trackside.engine.trans_america.model.rails import Rails
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position
from trackside.engine.words import counted, listed
from trackside.renderer.players import Players, plain
from trackside.renderer.trans_america import narration

_ITEMS_PER_LINE = 10


def in_words(setup: Setup, players: Players, position: Position) -> str:
    """What changes comes first, as a reader needs the map's own lines only once."""
    words = _BoardText(setup, [plain(player.name) for player in players], position)
    sections = {
        f"{plain(setup.board.info.name)}, round {position.round + 1}": words.stage(),
        "Players": words.players(),
        "Track, as chains of junctions": words.track(),
        "Cities": words.cities(),
        "Junctions": _junctions(setup.board),
        "Empty double lines, which cost 2": _doubles(setup.board, position.rails),
    }
    return "\n".join(
        line
        for title, lines in sections.items()
        for line in (f"**{title}**", *(list(lines) or ["None."]))
    )


class _BoardText:
    def __init__(self, setup: Setup, names: Sequence[str], position: Position) -> None:
        self._setup, self._names, self._position = setup, names, position
        self._networks = {
            seat: position.rails.reach(seat, hub) for seat, hub in sorted(position.hubs.items())
        }

    def _named(self, seats: Iterable[Seat]) -> str:
        seats = list(seats)
        everybody = len(seats) == len(self._names)
        return "everybody" if everybody else listed(self._names[seat] for seat in seats)

    def _reaching(self, junction: Junction) -> list[Seat]:
        return [seat for seat, network in self._networks.items() if junction in network]

    def stage(self) -> Iterator[str]:
        position = self._position
        if position.game_over:
            yield f"The game is over, and was won by {self._named(position.winners)}."
            return
        if position.to_move is None:
            yield "The round is over."
        else:
            yield f"To move: {self._names[position.to_move]}, to {narration.task(position)}."
        yield f"The game ends when somebody falls to {narration.points(position.barrier)}."

    def players(self) -> Iterator[str]:
        setup, position = self._setup, self._position
        last_moves = {position.seat_of(turn): move for turn, move in enumerate(position.moves)}
        for seat, name in enumerate(self._names):
            facts = [narration.points(position.scores[seat])]
            if hub := position.hubs.get(seat):
                facts.append(f"hub at {narration.whereabouts(setup, hub)}")
                network = self._networks[seat]
                others = [k for k in self._networks if k != seat and position.hubs[k] in network]
                facts.append(f"joined to {self._named(others) or 'nobody'}")
            else:
                facts.append("no hub yet")
            if isinstance(move := last_moves.get(seat), LayTracks):
                facts.append(f"last laid `{move}`")
            if setup.vexation:
                facts.append(
                    f"{counted(position.rails.coloured_left(seat), 'coloured track')} left"
                )
            yield f"{name}: {'; '.join(facts)}."
            if position.shortfalls:
                lack = position.shortfalls[seat]
                yield f"{name} held {listed(lack.hand)}, and {narration.outcome(lack)}."
                yield from _wrapped("Lacking", narration.written_chains(lack.lines))

    def track(self) -> Iterator[str]:
        rails = self._position.rails
        black = Rails({line: None for line in rails.owners if line not in rails.coloured})
        for island in black.islands(0):
            lines = [line for line in black.owners if line[0] in island]
            users = self._named(self._reaching(lines[0][0])) or "nobody"
            yield from _wrapped(f"In the network of {users}", narration.written_chains(lines))
        for seat, name in enumerate(self._names):
            own = [line for line, owner in rails.coloured.items() if owner == seat]
            yield from _wrapped(
                f"Coloured, and closed to all but {name}", narration.written_chains(own)
            )

    def cities(self) -> Iterator[str]:
        for colour, pile in self._setup.piles.items():
            at = {name: self._setup.cities[name].at for name in pile}
            for users, names in groupby(
                sorted(pile, key=lambda name: self._reaching(at[name])),
                key=lambda name: self._reaching(at[name]),
            ):
                state = f"reached by {self._named(users)}" if users else "not reached"
                yield from _wrapped(
                    f"{colour.title()}, {state}", [f"{name} {at[name]}" for name in names]
                )


def _junctions(board: Board) -> Iterator[str]:
    yield "A junction is a row letter, from the north, and a column number, from the west."
    yield "A line joins every two neighbours, and costs 1 unless it is double."
    for parity, rows in enumerate(("A, C, E", "B, D, F")):
        alike = [at for at in board.junctions if row_and_column(at)[0] % 2 == parity]
        if example := max(alike, key=lambda at: len(board.neighbours[at]), default=None):
            ways = (f"{at} {bearing(example, at)}" for at in board.neighbours[example])
            yield f"Rows {rows} and so on are like {example}, which has {listed(ways)}."
    runs = []
    in_order = enumerate(board.junctions)
    for _, run in groupby(in_order, key=lambda each: (each[1][0], int(each[1][1:]) - each[0])):
        first, *rest = (junction for _, junction in run)
        runs.append(f"{first} to {rest[-1]}" if rest else first)
    yield from _wrapped("The board has", runs)


def _doubles(board: Board, rails: Rails) -> Iterator[str]:
    empty = [line for line in board.costs if line in board.doubles and line not in rails.owners]
    for row, lines in groupby(empty, key=lambda line: line[0][0]):
        yield from _wrapped(f"From row {row}", ["-".join(line) for line in lines])


def _wrapped(heading: str, items: Sequence[str]) -> Iterator[str]:
    """The items after a heading, in as many lines as they need."""
    for start in range(0, len(items), _ITEMS_PER_LINE):
        some = items[start : start + _ITEMS_PER_LINE]
        yield f"{'Also' if start else heading}: {', '.join(some)}."

"""The tracks on the board, and where they take each player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from trackside.engine.game import Seat
from trackside.engine.search import reachable
from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import Track

COLOURED_TRACKS = 3


@dataclass(frozen=True)
class Rails:
    """The tracks laid in this round, and who owns each coloured one."""

    owners: Mapping[Line, Seat | None]  # None for a black track

    def plus(self, seat: Seat, track: Track) -> "Rails":
        return Rails({**self.owners, track.line: seat if track.coloured else None})

    @cached_property
    def coloured(self) -> Mapping[Line, Seat]:
        return {line: owner for line, owner in self.owners.items() if owner is not None}

    @cached_property
    def _exits(self) -> Mapping[Junction, list[tuple[Junction, Seat | None]]]:
        exits = defaultdict(list)
        for (one, other), owner in self.owners.items():
            exits[one].append((other, owner))
            exits[other].append((one, owner))
        return dict(exits)

    @cached_property
    def _reaches(self) -> dict[tuple[Seat, Junction], Iterable[Junction]]:
        return {}

    def coloured_left(self, seat: Seat) -> int:
        return COLOURED_TRACKS - sum(owner == seat for owner in self.coloured.values())

    def walls(self, seat: Seat) -> frozenset[Line]:
        """The lines that others' coloured tracks close to this seat."""
        return frozenset(line for line, owner in self.coloured.items() if owner != seat)

    def reach(self, seat: Seat, start: Junction) -> set[Junction]:
        """Every junction joined to `start` by tracks that this seat may use."""
        if (known := self._reaches.get((seat, start))) is None:
            exits, usable = self._exits, (None, seat)
            known = reachable(
                start, lambda at: [to for to, by in exits.get(at, ()) if by in usable]
            )
            self._reaches.update(dict.fromkeys([(seat, at) for at in known], known))
        return {*known}

    def joins(self, seat: Seat, junctions: Iterable[Junction]) -> bool:
        first, *others = junctions
        on_track = all(junction in self._exits for junction in others)
        return on_track and self.reach(seat, first).issuperset(others)

    def islands(self, seat: Seat) -> Iterator[set[Junction]]:
        """Each stretch of joined track, as this seat may use it."""
        seen: set[Junction] = set()
        for junction in self._exits:
            if junction not in seen:
                island = self.reach(seat, junction)
                seen |= island
                yield island

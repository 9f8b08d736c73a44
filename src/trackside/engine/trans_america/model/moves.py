"""The two kinds of move. Printing one gives its notation in a record."""

from dataclasses import dataclass

from trackside.engine.trans_america.model.lattice import Junction, Line, line


@dataclass(frozen=True, slots=True)
class Track:
    start: Junction
    end: Junction
    coloured: bool = False

    @property
    def line(self) -> Line:
        return line(self.start, self.end)

    def reversed(self) -> "Track":
        return Track(self.end, self.start, self.coloured)

    def __str__(self) -> str:
        return f"{self.start}{'=' if self.coloured else '-'}{self.end}"


@dataclass(frozen=True, slots=True)
class PlaceHub:
    at: Junction

    def __str__(self) -> str:
        return f"hub {self.at}"


@dataclass(frozen=True, slots=True)
class LayTracks:
    tracks: tuple[Track, ...]

    def __str__(self) -> str:
        return " ".join(map(str, self.tracks))


Move = PlaceHub | LayTracks

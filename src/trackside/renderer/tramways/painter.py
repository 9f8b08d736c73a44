"""Draws the board in one position, by stamping its pieces on a copy of the cached base."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from trackside.engine.tramways.model.board import BRIDGE_HEADINGS, Board, Site, SiteId
from trackside.engine.tramways.model.cards import PASSENGER, Icon
from trackside.engine.tramways.model.grid import Space, heading_to
from trackside.engine.tramways.model.state import Link, Path, Position, Trace
from trackside.renderer.canvas import Point
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import HINT, Colour
from trackside.renderer.players import Players
from trackside.renderer.sprites import token
from trackside.renderer.tramways import labels, rails, river, sites
from trackside.renderer.tramways.base import base_of
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.icons import icon_sprite
from trackside.renderer.tramways.layout import centre

_ORIGIN = (0, 0)


@lru_cache(maxsize=1024)
def _tiles(path: Path) -> list[tuple[Space, rails.Sides]]:
    ways = (
        (space, heading_to(space, before), heading_to(space, after))
        for before, space, after in zip(path, path[1:], path[2:], strict=False)
    )
    return [(space, (inward, outward)) for space, inward, outward in ways if inward and outward]


def paths_of(board: Board, trace: Trace) -> list[Path]:
    """The ways that a move's tiles or its passenger take, over land and water."""
    courses = (river.course(board, *ends) for ends in trace.sailed)
    return [path for path in (trace.laid, *trace.travelled, *courses) if path]


@dataclass(frozen=True)
class Painter:
    board: Board
    cast: Players
    position: Position
    ringed: Sequence[SiteId] = ()  # in a private picture
    preview: bool = False  # the traces are of a move that is not yet made
    others: Sequence[Trace] = ()  # what else could be chosen, which is dotted

    def paint(self, onto: IndexedImage | None = None) -> IndexedImage:
        """Paints the whole board afresh, or `onto` a picture's part of it."""
        position = self.position
        laid = Counter(space for link in position.links for space in {*link.tiles})
        image = base_of(self.board).with_clear(sorted(laid), onto)
        # Several trips at once could not be told apart, so only the newest is shown.
        trips = [trace for trace in position.traces if trace.travelled or trace.sailed]
        lit = [trace for trace in position.traces if trace not in trips[:-1]]
        for link in position.links:
            for space, sides in _tiles(link.path):
                if self.board.terrain[space] in BRIDGE_HEADINGS:
                    image.stamp(rails.bridge(sides), centre(space))
        for trace in lit:
            self._highlight(image, trace)
        for site in self.ringed:
            image.stamp(sites.halo(self.board.sites[site], HINT), _ORIGIN)
        for site in self.board.river:
            if site in position.buildings:
                space, bank = river.mooring(self.board, site)
                image.stamp(rails.boat_stop(bank), self._boat_position(space))
        for link in position.links:
            self._link(image, link)
        self._others(image)
        for trace in trips[-1:]:
            self._trip(image, trace)
        shared = {space for space, links in laid.items() if links > 1}
        for link in position.links:
            self._owner(image, link, shared)
        self._sites(image)
        return image

    def _boat_position(self, space: Space) -> Point:
        """Returns where a boat stop is drawn: the space's centre, or beside a bridge there."""
        x, y = centre(space)
        if not any(space in link.tiles for link in self.position.links):
            return x, y
        return (x + 36, y) if self.board.terrain[space] == "bridge-ns" else (x, y + 36)

    def _colour_of(self, trace: Trace) -> Colour:
        return HINT if self.preview else self.cast[trace.seat].livery.colour

    def _highlight(self, image: IndexedImage, trace: Trace) -> None:
        colour = self._colour_of(trace)
        for path in paths_of(self.board, trace) if self.preview else [trace.laid]:
            for space, sides in _tiles(path):
                image.stamp(rails.glow(sides, colour), centre(space))
        for site in trace.sites:
            image.stamp(sites.halo(self.board.sites[site], colour), _ORIGIN)

    def _others(self, image: IndexedImage) -> None:
        """Dots what else could be chosen, except where it goes with the previewed move."""
        shown = self.position.traces
        for space, sides in sorted(self._ways(self.others) - self._ways(shown)):
            image.stamp(rails.dots(sides), centre(space))
        for trace in self.others:
            for site in trace.sites:
                if not any(site in each.sites for each in shown):
                    image.stamp(sites.dotted_outline(self.board.sites[site]), _ORIGIN)

    def _ways(self, traces: Sequence[Trace]) -> set[tuple[Space, rails.Sides]]:
        paths = (path for trace in traces for path in paths_of(self.board, trace))
        return {tile for path in paths for tile in _tiles(path)}

    def _link(self, image: IndexedImage, link: Link) -> None:
        colour = self.cast[link.owner].livery.colour
        style: rails.Style = (
            "upgraded" if link.upgraded else "completed" if link.end else "unfinished"
        )
        for space, sides in _tiles(link.path):
            image.stamp(rails.tile(sides, colour, style), centre(space))
        if link.end is None and (way := heading_to(*link.path[-2:])):
            image.stamp(rails.arrowhead(way, colour), centre(link.path[-2]))

    def _trip(self, image: IndexedImage, trace: Trace) -> None:
        for path in paths_of(self.board, trace):
            for space, sides in _tiles(path):
                image.stamp(rails.trip_arrow(sides, self._colour_of(trace)), centre(space))

    def _owner(self, image: IndexedImage, link: Link, shared: Set[Space]) -> None:
        """Stamps a link's owner's letter on an unshared tile near its middle."""
        tiles = _tiles(link.path)
        ranked = sorted(
            range(len(tiles)), key=lambda n: (tiles[n][0] in shared, abs(2 * n + 1 - len(tiles)))
        )
        if ranked:
            (space, sides), player = tiles[ranked[0]], self.cast[link.owner]
            (x, y), (dx, dy) = centre(space), rails.along(sides, 0.2 if space in shared else 0.5)
            if link.upgraded:  # a gold edge alone is faint on yellow
                image.stamp(sites.star(), (x + dx + 23, y + dy - 23))
            image.stamp(token(PALETTE, player.livery.colour, player.letter, 20), (x + dx, y + dy))

    def _sites(self, image: IndexedImage) -> None:
        position = self.position
        owners = {site: self.cast[seat] for site, seat in position.owners.items()}
        colours = {site: player.livery.colour for site, player in owners.items()}
        for site in self.board.sites.values():
            kind = position.buildings.get(site.id)
            image.stamp(sites.site_sprite(site, kind, colours.get(site.id)), _ORIGIN)
        for site in self.board.sites.values():
            if player := owners.get(site.id):
                sprite = token(PALETTE, player.livery.colour, player.letter, 17)
                image.stamp(sprite, sites.corner(site, east=False, south=False))
            if site.id in position.upgraded:
                image.stamp(sites.star(), sites.corner(site, east=True, south=True))
            if site.id in position.buildings:
                self._passengers(image, site)
        for site in self.board.sites.values():
            labels.stamp_label(image, self.board, site, position.buildings.get(site.id))

    def _passengers(self, image: IndexedImage, site: Site) -> None:
        waiting, figure = self.position.passengers.count(site.id), icon_sprite(Icon(PASSENGER), 46)
        if self.board.rules.passenger_per_space:
            for place, spot in enumerate(sites.passenger_spots(site)):
                image.stamp(figure if place < waiting else sites.empty_spot(), spot)
        elif waiting:
            image.stamp(figure, sites.corner(site, east=True, south=False))

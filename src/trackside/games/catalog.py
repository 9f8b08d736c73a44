"""The maps that can be played: the shipped ones, and those in the host's own folder."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from trackside.engine.record import Record
from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import Names, key_of, listed, whole_number
from trackside.games import GAMES
from trackside.games.game import Game, GameMap, Match
from trackside.maps.files import Faults, read_json, validated

_MAX_MAPS_LISTED = 12
_EARLIER = "first-edition"  # the folder of shipped maps that only old records play on


@dataclass
class Catalog:
    """The games and their maps, to look up by a typed name."""

    games: Sequence[Game] = GAMES
    maps: list[GameMap] = field(default_factory=list)
    rejected: dict[Path, Refusal] = field(default_factory=dict)
    accepted: dict[Path, GameMap] = field(default_factory=dict)  # from the host's folder

    def __post_init__(self) -> None:
        # Drawing caches by board, so one source should give one board for as long as it is in use.
        self.from_source = lru_cache(maxsize=64)(self._from_source)

    @classmethod
    def load(cls, folder: Path | None = None, games: Sequence[Game] = GAMES) -> "Catalog":
        """Reads every map. A bad file in `folder` is set aside in `rejected`, and stops nothing."""
        catalog = cls(games)
        for game in games:
            shipped = (catalog.read(path) for path in _map_files(game.map_folder))
            catalog.maps += sorted(shipped, key=lambda each: each.info.id)
        if folder and not folder.is_dir():
            why = "`TRACKSIDE_MAPS` names it, but it is not a folder."
            catalog.rejected[folder] = Refusal("bad-file", why, "Create it, or mend the setting.")
        for path in _map_files(folder) if folder else ():
            try:
                catalog.add(game_map := catalog.read(path))
                catalog.accepted[path] = game_map
            except Refusal as refusal:
                catalog.rejected[path] = refusal
        return catalog

    def add(self, game_map: GameMap) -> None:
        if any(key_of(other.info.id) == key_of(game_map.info.id) for other in self.maps):
            raise Faults([f"`id`: another map is called `{game_map.info.id}`. Choose a new id."])
        self.maps.append(game_map)

    def read(self, path: Path) -> GameMap:
        return self.from_document(read_json(path))

    def from_document(self, document: Mapping[str, Any]) -> GameMap:
        whole = self._game_of(document).whole_document(document)
        return self.from_source(json.dumps(whole, ensure_ascii=False, separators=(",", ":")))

    def offered(self, source: str) -> GameMap | None:
        """The map on offer that has this source, if any. Unlike `from_source`, it is never slow."""
        return next((each for each in self.maps if each.source == source), None)

    def _game_of(self, document: Mapping[str, Any]) -> Game:
        return self.game(str(document.get("game") or self.games[0].id))

    def _from_source(self, source: str) -> GameMap:
        document = json.loads(source)
        game = self._game_of(document)
        return GameMap(game, game.load_board(document), source)

    def game(self, typed: str) -> Game:
        game = Names({game.id: game for game in self.games}).find(typed)
        if game is None:
            known = listed((f"`{game.id}`" for game in self.games), "or")
            raise Refusal("no-such-game", f"There is no game {quote(typed)}.", f"Name {known}.")
        return game

    def find(self, typed: str) -> GameMap:
        by_id = Names({each.info.id: each for each in self.maps})
        by_name = Names({each.info.name: each for each in reversed(self.maps)})
        if found := by_id.find(typed) or by_name.find(typed):
            return found
        known = listed((f"`{each.info.id}`" for each in self.maps[:_MAX_MAPS_LISTED]), "or")
        remedy = f"{by_id.did_you_mean(typed[:40])}Choose {known}."
        raise Refusal("no-such-map", f"There is no map {quote(typed)}.", remedy)

    def in_edition(self, game_map: GameMap, edition: int) -> GameMap:
        """The map itself if it is of that edition, or else the shipped copy of it that is."""
        info = game_map.info
        if info.edition == edition:
            return game_map
        path = game_map.game.map_folder / _EARLIER / f"{info.id}.json"
        # A file of somebody's own may have a shipped map's id, and is not that map.
        earlier = [self.read(path)] if game_map in self.maps and path.is_file() else []
        editions = {each.info.edition: each for each in (*earlier, game_map)}
        if found := editions.get(whole_number(edition)):
            return found
        why = f"The map `{info.id}` has no edition {quote(edition)}."
        why += " A record that names no edition is of the first." * (edition == 1)
        remedy = f"Set `edition` to {listed(map(str, editions), 'or')}."
        raise Refusal("no-such-edition", why, remedy)

    def latest(self, game_map: GameMap) -> GameMap:
        """A table's own copy of a map, unless a later edition of it is on offer."""
        info = game_map.info
        later = (m for m in self.maps if m.info.id == info.id and m.info.edition > info.edition)
        return next(later, game_map)

    def read_record(self, document: Mapping[str, Any]) -> tuple[Match, Record]:
        if isinstance(version := whole_number(document.get("format")), int) and version > 1:
            why = f"It is a record of format {quote(version)}; this release reads 1."
            raise Refusal("bad-file", why, "Upgrade trackside.")
        record = validated(Record, document)
        game, game_map = self.game(record.game), self.find(record.map)
        if game is not game_map.game:
            why = f"The map `{game_map.info.id}` is not one of {game.title}."
            raise Refusal("bad-file", why, f"Set `game` to `{game_map.game.id}`.")
        game_map = self.in_edition(game_map, 1 if record.edition is None else record.edition)
        names, colours = record.seat_names() or (), [key_of(each) for each in record.colours or ()]
        return game_map.match(record.players, record.options, names, colours), record


def _map_files(folder: Path) -> Iterator[Path]:
    # Names with a leading dot are what macOS and editors leave beside real files.
    return (path for path in sorted(folder.glob("*.[jJ][sS][oO][nN]")) if path.name[0] != ".")

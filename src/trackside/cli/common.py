"""Options and output shared by the commands. Only results go to standard output."""

import codecs
import io
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from anyascii import anyascii

from trackside.engine.refusal import Refusal
from trackside.games.catalog import Catalog
from trackside.games.game import GameMap
from trackside.maps.files import FileWarning
from trackside.settings import Settings

AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Edition = Annotated[
    int | None, typer.Option(metavar="N", help="An earlier edition of the map; else its latest.")
]
PngPath = Annotated[Path | None, typer.Option("--png", metavar="OUT", help="Draw the board.")]


def print_in_any_locale() -> None:
    """Has the standard streams spell in ASCII what their encoding lacks, as on a Windows pipe."""
    codecs.register_error("anyascii", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="anyascii")


def _in_ascii(error: Any) -> tuple[str, int]:
    return anyascii(error.object[error.start : error.end]), error.end


def load_catalog(settings: Settings | None = None) -> Catalog:
    catalog = Catalog.load((settings or Settings.load()).trackside_maps)
    for path, refusal in catalog.rejected.items():
        print(f"Skipped {path}. {refusal}", file=sys.stderr)
    return catalog


def find_map(map_id: str, edition: int | None) -> GameMap:
    catalog = load_catalog()
    game_map = catalog.find(map_id)
    return game_map if edition is None else catalog.in_edition(game_map, edition)


def print_warnings(file: Path, warnings: Iterable[FileWarning]) -> None:
    for why, remedy in warnings:
        print(f"Warning: {file}: {why} {remedy}", file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=1))


def write_file(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        why = f"{path} cannot be written: {error.strerror}."
        raise Refusal("cannot-write", why, "Choose another path.") from None

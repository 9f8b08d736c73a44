"""What the commands share. Results go to standard output, and all else to standard error."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from trackside.bot.games.catalog import Catalog
from trackside.bot.settings import Settings
from trackside.engine.refusal import Refusal

AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
PngPath = Annotated[Path | None, typer.Option("--png", metavar="OUT", help="Draw the board.")]


def load_catalog(settings: Settings | None = None) -> Catalog:
    catalog = Catalog.load((settings or Settings.load()).trackside_maps)
    for path, refusal in catalog.rejected.items():
        print(f"Skipped {path}. {refusal}", file=sys.stderr)
    return catalog


def print_json(value: object) -> None:
    print(json.dumps(value, indent=1))


def write_file(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        why = f"{path} cannot be written: {error.strerror}."
        raise Refusal("cannot-write", why, "Choose another path.") from None

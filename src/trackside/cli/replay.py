"""`trackside replay`: checks a record, and draws it as a PNG or a GIF."""

from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from trackside.cli.common import (
    AsJson,
    PngPath,
    load_catalog,
    print_json,
    print_warnings,
    write_file,
)
from trackside.cli.terminal import with_progress
from trackside.engine.refusal import Refusal, about
from trackside.engine.words import bidi_isolated, counted, listed
from trackside.games.api import check_seat, draw_board, replay_record
from trackside.games.gif import make_gif
from trackside.maps.files import FileWarning, encoding_warnings, read_json
from trackside.renderer.gif import Shot

_NO_EDITION = FileWarning(
    "It names no `edition`, so it was played by the first.", "If that is wrong, add the key."
)


def replay(
    file: Annotated[Path, typer.Argument(help="A game's record.")],
    upto: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after N moves.")
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(min=0, metavar="S", help="Draw this seat's board; seats start at 0."),
    ] = None,
    png: PngPath = None,
    as_json: AsJson = False,
    gif: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Animate the public board.")
    ] = None,
) -> None:
    """Check a record move by move, and say how the game stands."""
    if gif and seat is not None and not png:
        why = "A GIF shows only the public board, so `--seat` would do nothing."
        raise Refusal("public-only", why, "Leave it out, or add `--png` for that seat's board.")
    print_warnings(file, encoding_warnings(file))
    with about(file):
        catalog = load_catalog()
        match, record = catalog.read_record(read_json(file))
        if seat is not None:
            check_seat(match, seat)
        if upto is not None and upto > len(record.moves):
            why = f"The record has only {counted(len(record.moves), 'move')}."
            raise Refusal("no-such-move", why, f"Give `--upto` {len(record.moves)} or less.")
        rules, moves = match.rules, record.moves[:upto]
        record = record.model_copy(update={"moves": moves})
        try:
            (state,) = deque(replay_record(match, record), maxlen=1)
        except Refusal:
            if record.edition is None and catalog.latest(match.map) is not match.map:
                print_warnings(file, [_NO_EDITION])
            raise
    if png:
        write_file(png, draw_board(match, state, seat).png)
    if gif:
        write_file(gif, make_gif(match, record, watch=_with_progress))

    waiting, result = rules.to_move(state), rules.result(state)
    if as_json:
        print_json(
            {
                "over": not waiting,
                "to_move": waiting,
                "scores": result.scores,
                "winners": result.winners,
            }
        )
        return
    names = [
        f"{bidi_isolated(each.name)} (seat {number})" for number, each in enumerate(match.cast)
    ]
    print(f"{match.map.info.name}: {counted(len(moves), 'legal move')}.")
    for name, score in zip(names, result.scores, strict=True):
        print(f"  {name}: {score}")
    who = listed(names[each] for each in waiting or result.winners)
    print(f"To move: {who}." if waiting else f"Game over. Won by {who}.")


def _with_progress(shots: Sequence[Shot]) -> Iterable[Shot]:
    return with_progress(shots, "Drawing", len(shots), transient=True)

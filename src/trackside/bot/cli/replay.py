"""`trackside replay`"""

from pathlib import Path
from typing import Annotated

import typer

from trackside.bot.cli.common import AsJson, PngPath, load_catalog, print_json, write_file
from trackside.engine.record import replay as states_of
from trackside.engine.refusal import Refusal, about
from trackside.engine.words import counted, listed
from trackside.maps.files import read_json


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
) -> None:
    """Check a record move by move, and say how the game stands."""
    with about(file):
        match, record = load_catalog().read_record(read_json(file))
        if seat is not None and seat >= record.players:
            why = f"The game has no seat {seat}."
            raise Refusal("no-such-seat", why, f"Its seats go from 0 to {record.players - 1}.")
        if upto is not None and upto > len(record.moves):
            why = f"The record has only {counted(len(record.moves), 'move')}."
            raise Refusal("no-such-move", why, f"Give `--upto` {len(record.moves)} or less.")
        rules, moves = match.rules, record.moves[:upto]
        for state in states_of(rules, record.model_copy(update={"moves": moves})):  # noqa: B007
            pass
    if png and seat is None:
        write_file(png, match.presenter.picture(rules.public_view(state)).png)
    elif png and seat is not None:
        write_file(png, match.presenter.private_picture(rules.private_view(state, seat)).png)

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
    names = [f"{player.name} (seat {number})" for number, player in enumerate(match.cast)]
    print(f"{match.map.info.name}: {counted(len(moves), 'legal move')}.")
    for name, score in zip(names, result.scores, strict=True):
        print(f"  {name}: {score}")
    who = listed(names[each] for each in waiting or result.winners)
    print(f"To move: {who}." if waiting else f"Game over. Won by {who}.")

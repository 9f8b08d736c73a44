"""`trackside arena`"""

from pathlib import Path
from time import perf_counter
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from trackside.bot.cli.common import AsJson, load_catalog, print_json, write_file
from trackside.engine.arena import Tally, play_game
from trackside.engine.refusal import Refusal, quote


def arena(
    map_id: Annotated[str, typer.Option("--map", metavar="ID", help="The map to play on.")],
    seats: Annotated[str, typer.Option(help="The players, as in easy,easy,easy.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    option: Annotated[
        list[str] | None, typer.Option(metavar="K=V", help="A game option; may be repeated.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play computer games. The entries rotate through the seats."""
    game_map = load_catalog().find(map_id)
    levels = [game_map.game.level(entry) for entry in seats.split(",") if entry.strip()]
    match = game_map.match(len(levels), dict(map(_read_option, option or ())))
    tally = Tally(levels)
    errors = Console(stderr=True)
    numbers = track(range(games), "Playing", console=errors, disable=not errors.is_terminal)
    for number in numbers:
        game = play_game(match.rules, levels, seed, number, perf_counter)
        tally.add(game)
        if records:
            names = [f"{levels[entry]} {entry + 1}" for entry in game.entries]
            named = game_map.match(len(levels), match.options, names)
            path = records / f"{game_map.info.id}-{seed}-{number + 1:0{len(str(games))}}.json"
            write_file(path, named.record(game.state, game.moves).to_json().encode())
    (print_json if as_json else _print_table)(tally.summary())


def _read_option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        why = f"The option {quote(text)} has no value."
        raise Refusal("bad-option", why, "Write it as in `--option points=5`.")
    return name, value


def _print_table(summary: dict[str, Any]) -> None:
    games = summary["games"]
    table = Table("Entry", "Wins", "Share", "Mean score", "ms a move", title=f"{games} games")
    for number, entry in enumerate(summary["seats"], 1):
        table.add_row(
            f"{number}. {entry['player']}",
            f"{entry['wins']:.1f}",
            f"{entry['wins'] / games:.1%}",
            f"{entry['mean_score']:.2f}",
            f"{entry['ms_per_move']:.2f}",
        )
    Console().print(table)
    print("Wins by seat:", ", ".join(f"{w / games:.1%}" for w in summary["wins_by_position"]))

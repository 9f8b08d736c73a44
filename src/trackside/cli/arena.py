"""`trackside arena`: games between computer players, and a table of who won."""

import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from trackside.cli.arena_games import ArenaGames
from trackside.cli.common import AsJson, Edition, find_map, print_json, write_file
from trackside.cli.seat_option import read_entries
from trackside.cli.terminal import print_table, with_progress
from trackside.engine.arena import Tally
from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import counted
from trackside.games.match_spec import MatchSpec
from trackside.support.workers.pool import usable_cores


def arena(
    map_id: Annotated[str, typer.Option("--map", metavar="ID", help="The map to play on.")],
    seats: Annotated[str, typer.Option(help="The players, as in hard,easy,exec:COMMAND.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    option: Annotated[
        list[str] | None, typer.Option(metavar="K=V", help="A game option; may be repeated.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    cores: Annotated[
        int | None, typer.Option(min=1, max=999, help="How many games at once; else all cores.")
    ] = None,
    timeout: Annotated[
        int, typer.Option(min=1, max=86_400, help="Seconds that an exec: seat has for a move.")
    ] = 20,
    as_json: AsJson = False,
    edition: Edition = None,
) -> None:
    """Play computer games. The entries rotate through the seats."""
    game_map = find_map(map_id, edition)
    entries = read_entries(game_map.game, seats)
    match = game_map.match(len(entries), dict(map(_read_option, option or ())))
    arena_games = ArenaGames(
        MatchSpec.of(match), tuple(entries), seed, keeps_records=records is not None
    )
    tally = Tally(entries)
    with (
        _exit_on_signals(),
        closing(arena_games.play(games, cores or usable_cores(), timeout)) as run,
    ):
        for number, (game, record) in enumerate(with_progress(run, "Playing", games), 1):
            tally.add(game)
            if records:
                name = f"{game_map.info.id}-{seed}-{number:0{len(str(games))}}.json"
                write_file(records / name, record.encode())
    (print_json if as_json else _print_table)(tally.summary())


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """Makes SIGTERM and SIGHUP unwind as Ctrl-C does, so that no `exec:` player is left."""
    signals = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    unhandled = [each for each in signals if signal.getsignal(each) is signal.SIG_DFL]
    for each in unhandled:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in unhandled:
            signal.signal(each, signal.SIG_DFL)


def _read_option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        why = f"The option {quote(text)} has no value."
        raise Refusal("bad-option", why, "Write it as in `--option points=5`.")
    return name, value


def _print_table(summary: dict[str, Any]) -> None:
    games = summary["games"]
    headings = "Entry", "Wins", "Share", "95% interval", "Mean score", "ms a move"
    rows = (
        (
            f"{number}. {entry['player']}",
            f"{entry['wins']:.1f}",
            f"{entry['share']:.1%}",
            _interval_text(*entry["interval"]),
            f"{entry['mean_score']:.2f}",
            f"{entry['ms_per_move']:.2f}",
        )
        for number, entry in enumerate(summary["seats"], 1)
    )
    print_table(counted(games, "game"), headings, rows)
    seats = zip(summary["wins_by_position"], summary["intervals_by_position"], strict=True)
    print(
        "Wins by seat:",
        ", ".join(f"{won / games:.1%} ({_interval_text(*ends)})" for won, ends in seats),
    )


def _interval_text(low: float, high: float) -> str:
    return f"{100 * low:.1f}–{high:.1%}"

"""The `trackside` command."""

import sys

import typer

from trackside.cli import arena, backups, doctor, maps, replay, run
from trackside.cli.common import print_in_any_locale
from trackside.engine.refusal import Refusal

app = typer.Typer(
    help="Railway board games in Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they can print local variables, such as the token
)
app.command()(run.run)
app.command()(run.demo)
app.command()(doctor.doctor)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(arena.arena)
app.command()(replay.replay)
app.add_typer(maps.app, name="maps")


def main() -> None:
    print_in_any_locale()
    try:
        app(prog_name="trackside")
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(1)

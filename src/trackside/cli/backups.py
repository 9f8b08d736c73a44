"""`trackside backup` and `trackside restore`."""

from pathlib import Path
from typing import Annotated

import typer

from trackside.settings import Settings
from trackside.tables import maintenance

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


def backup(
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Write over an older FILE.")] = False,
) -> None:
    """Copy the database to FILE, and check the copy. The bot may be running."""
    database = Settings.load().trackside_db
    maintenance.back_up(database, file, replace)
    print(f"Backed up {database} to {file}: {file.stat().st_size:,} bytes, checked.")


def restore(file: File) -> None:
    """Put the backup FILE in the database's place, keeping what was there. Stop the bot first."""
    database = Settings.load().trackside_db
    kept = maintenance.restore(database, file)
    print(f"Restored {database} from {file}.")
    if kept:
        print(f"What was there is now {kept}. Delete it once you are sure.")

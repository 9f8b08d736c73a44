"""The numbered migrations, and how far a file has come through them."""

import sqlite3
from pathlib import Path

from trackside.engine.refusal import Refusal
from trackside.tables.store.files import APPLICATION_ID, schema_of

MIGRATIONS = Path(__file__).with_name("migrations")


class Schema:
    def __init__(self, folder: Path = MIGRATIONS) -> None:
        paths = sorted(folder.glob("[0-9][0-9][0-9]_*.sql"))
        self._scripts = {int(path.name[:3]): path.read_text(encoding="utf-8") for path in paths}
        self.latest = max(self._scripts)

    def version_of(self, connection: sqlite3.Connection, path: Path) -> int:
        """A file's schema version. A file that this release cannot use is refused."""
        version = schema_of(connection)
        if version > self.latest:
            why = f"The database {path} was written by a newer release of trackside."
            raise Refusal("bad-database", why, "Upgrade trackside. The file has not been changed.")
        return version

    def migrate(self, connection: sqlite3.Connection, version: int) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        for step, script in self._scripts.items():
            if step > version:
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {step}; COMMIT;"
                )

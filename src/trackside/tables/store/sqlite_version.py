"""What the store needs of the SQLite library that Python was given."""

import sqlite3
from contextlib import closing

from trackside.engine.refusal import Refusal

MIN_VERSION = 3, 30  # for NULLS LAST

_REMEDY = (
    "Upgrade the system's SQLite, or use a Python that brings its own, "
    "such as uv's or that of the Docker image."
)


def check_sqlite() -> None:
    """Refuses a library on which the bot would start, and then fail."""
    found = f"This Python uses SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < MIN_VERSION:
        why = f"{found}, and trackside needs {MIN_VERSION[0]}.{MIN_VERSION[1]} or later."
        raise Refusal("old-sqlite", why, _REMEDY)
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json_object()")  # a build could leave JSON out until 3.38
        except sqlite3.OperationalError:
            why = f"{found}, built without the JSON functions that trackside needs."
            raise Refusal("old-sqlite", why, _REMEDY) from None

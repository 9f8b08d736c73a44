"""Files that lie beside the database, and making a write outlast a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def beside(path: Path, suffix: str) -> Path:
    """The path with a suffix. Like SQLite's own `-wal`, it follows a link to the real file."""
    return Path(os.path.realpath(path) + suffix)


def sync(descriptor: int) -> None:
    """Makes what was written to a file or folder outlast a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where `fsync` leaves it in the drive's cache
        import fcntl

        with suppress(OSError):  # a network share cannot do more
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)

"""Copying a database that may be in use, and putting a copy back."""

import filecmp
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import mkstemp

from trackside.engine.refusal import Refusal
from trackside.support.files import beside, sync
from trackside.tables.store.faults import DAMAGED, explained, fault_of
from trackside.tables.store.files import (
    check_sound,
    check_wal_belongs,
    read_only,
    schema_of,
)
from trackside.tables.store.lock import take_lock
from trackside.tables.store.schema import Schema

_SQLITES_OWN = ("-wal", "-shm", "-journal")


def back_up(path: Path, target: Path, replace: bool = False) -> None:
    """Copies the database to `target`, which appears whole and checked, or not at all."""
    _check_there(path, "Set TRACKSIDE_DB as it is for the bot, or run this in the bot's folder.")
    with _writing(target):
        ours = [beside(path, suffix) for suffix in ("", "-lock", *_SQLITES_OWN)]
        target = beside(target, "")
        if target in ours or target.is_dir():
            why = f"{target} is {'a folder' if target.is_dir() else 'part of the database itself'}."
            raise Refusal("cannot-write", why, "Name a new file for the backup.")
        if any(beside(target, suffix).exists() for suffix in ("-lock", "-wal")):
            why = f"{target} has been used as a database, and may be in use."
            raise Refusal("cannot-write", why, "Name a new file for the backup.")
        if target.exists() and not (replace and target.is_file()):
            why = f"{target} is there already."
            raise Refusal("cannot-write", why, "Name a new file, or add --replace.")
    with explained(path):
        check_wal_belongs(path)
    with _copy(path, target) as copy:
        _put(copy, target)


def back_up_before(path: Path, schema: int) -> Path:
    """Backs up beside the database before an upgrade, unless an earlier try left that copy."""
    names = _names(path, f"before-schema-{schema}")
    target = next(names)
    with _copy(path, target) as copy:
        while target.exists():
            if filecmp.cmp(copy, target, shallow=False):
                return target
            target = next(names)
        _put(copy, target)
    return target


def restore(path: Path, backup: Path) -> Path | None:
    """Puts a backup in place, and returns where the database that was there has gone."""
    _check_there(backup, "Name a file that `trackside backup` made.")
    if path.is_dir() or beside(backup, "") == beside(path, ""):
        why = f"TRACKSIDE_DB is {path}, which is a folder or the backup itself."
        raise Refusal("cannot-write", why, "Set it to where the bot's database belongs.")
    with explained(backup), read_only(backup) as source:
        Schema().version_of(source, backup)
    path = beside(path, "")
    with explained(path), closing(take_lock(path)), _copy(backup, path) as copy:
        kept = next(each for each in _names(path, "replaced") if not _parts_of(each))
        parts = _parts_of(path)
        for suffix in parts:
            beside(path, suffix).rename(beside(kept, suffix))
        _put(copy, path)
    return kept if parts else None


def _check_there(path: Path, remedy: str) -> None:
    with explained(path):
        if not (path.is_file() and path.stat().st_size):
            raise Refusal("no-database", f"There is no database at {path}.", remedy)


def _parts_of(path: Path) -> list[str]:
    return [suffix for suffix in ("", *_SQLITES_OWN) if beside(path, suffix).exists()]


def _names(path: Path, label: str) -> Iterator[Path]:
    real = beside(path, "")
    yield real.with_name(f"{real.stem}.{label}.db")
    for number in count(2):
        yield real.with_name(f"{real.stem}.{label}.{number}.db")


@contextmanager
def _copy(path: Path, target: Path) -> Iterator[Path]:
    """A sound, private copy on disk beside `target`. It is removed unless it is moved."""
    with explained(path), read_only(path) as source:
        schema_of(source)
        with _writing(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            handle, name = mkstemp(".partial", f".{target.name}.", target.parent)
            os.close(handle)
            try:
                with closing(sqlite3.connect(name)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    source.backup(copy)
                    source.close()  # it keeps the bot from emptying its -wal
                with closing(sqlite3.connect(name)) as copy:
                    copy.execute("PRAGMA journal_mode = DELETE")
                    check_sound(copy, path)
                yield Path(name)
            finally:
                for suffix in _parts_of(Path(name)):
                    Path(name + suffix).unlink()


def _put(copy: Path, target: Path) -> None:
    """Renames a file so that a power cut leaves either the old one or the new."""
    with copy.open("rb+") as file:
        sync(file.fileno())
    copy.replace(target)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        sync(folder)
        os.close(folder)


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if fault_of(error) is DAMAGED:  # the source's fault
            raise
        why = f"{target} cannot be written: {getattr(error, 'strerror', None) or error}."
        remedy = "Make sure that its disk has room, and that this user may write to its folder."
        raise Refusal("cannot-write", why, remedy) from None

"""The part of `trackside doctor` that checks the database, its files and its open games."""

import asyncio
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from trackside.engine.refusal import Refusal
from trackside.engine.words import counted
from trackside.games.catalog import Catalog
from trackside.ops.findings import Finding, OpenTable, Severity
from trackside.support.files import beside
from trackside.tables.maintenance import Inspection, explained, inspect_database, load_faults

MIN_FREE_BYTES = 10 * 2**20  # bytes; the -wal alone grows to 4 MB
_COMFORTABLE_ROOM = 100 * 2**20


async def check_database(path: Path, catalog: Catalog) -> tuple[list[Finding], list[OpenTable]]:
    """The findings, and the open tables. It changes nothing, so a bot may be running."""
    findings: list[Finding] = []
    tables: list[OpenTable] = []
    try:
        with explained(path):
            findings += _of_files(path)
        inspection = await asyncio.to_thread(inspect_database, path)
        findings += _of_contents(path, inspection)
        tables += (OpenTable(*ids) for ids in inspection.open_tables)
        if tables:
            faults = await load_faults(path, catalog, (each.table_id for each in tables))
            findings += _of_tables(tables, faults)
    except Refusal as refusal:
        findings.append(Finding.of("database", refusal))
        findings.append(Finding("games", Severity.SKIPPED, "They need a sound database."))
    return findings, tables


def _of_files(path: Path) -> Iterator[Finding]:
    real = beside(path, "")
    folder = next(each for each in real.parents if each.exists())
    parts = (beside(path, suffix) for suffix in ("", "-wal", "-shm", "-lock", "-logins"))
    found = [each for each in parts if each.is_file()]
    for each in (folder, *found):
        if not os.access(each, os.R_OK | os.W_OK) or not folder.is_dir():
            remedy = "Give it to the user who runs the bot, or set TRACKSIDE_DB to another place."
            yield Finding("files", Severity.FAULT, f"This user cannot write to {each}.", remedy)
    for each in found:
        if os.name == "posix" and each.stat().st_mode & 0o077:
            why = f"Other users of this machine may open {each}, and so see every hand."
            yield Finding("files", Severity.WARNING, why, f"Run `chmod 600 '{each}'`.")

    free, size = shutil.disk_usage(folder).free, sum(each.stat().st_size for each in found)
    room = f"The disk has {free // 2**20:,} MB free."
    wanted = _COMFORTABLE_ROOM + 2 * size
    if free < wanted:
        remedy = f"Make it {wanted // 2**20:,} MB, which leaves room for a backup and an upgrade."
        yield Finding(
            "disk", Severity.FAULT if free < MIN_FREE_BYTES else Severity.WARNING, room, remedy
        )
    else:
        yield Finding("disk", Severity.OK, room)


def _of_contents(path: Path, inspection: Inspection) -> Iterator[Finding]:
    if not inspection.schema:
        why = f"There is none yet at {path.absolute()}. The first start makes it."
        yield Finding("database", Severity.OK, why)
        return
    sound = f"{path.absolute()} is sound, and has schema {inspection.schema}."
    if inspection.schema < inspection.latest_schema:
        sound += f" The next start backs it up, and upgrades it to {inspection.latest_schema}."
    yield Finding("database", Severity.OK, sound)
    if inspection.letters_owed:
        why = f"The bot owes {counted(inspection.letters_owed, 'message')}."
        remedy = "It sends them when it runs. If they stay, see `permissions` and the bot's log."
        yield Finding("messages", Severity.WARNING, why, remedy)
    else:
        yield Finding("messages", Severity.OK, "None is owed.")


def _of_tables(tables: list[OpenTable], faults: dict[int, str]) -> Iterator[Finding]:
    if not faults:
        yield Finding("games", Severity.OK, f"Every open table loads: {len(tables)} in all.")
    remedy = "Restore a backup, or use `/end` in that channel. Other games go on meanwhile."
    for each in tables:
        if fault := faults.get(each.table_id):
            why = f"Table {each.table_id}, in channel {each.channel_id}: {fault}"
            yield Finding("games", Severity.FAULT, why, remedy)

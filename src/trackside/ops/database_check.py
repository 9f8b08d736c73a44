"""What a host does with the database from outside the bot: copy it, count it and examine it."""

import asyncio
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from trackside.bot.gateway.login_ledger import LoginLedger as LoginLedger
from trackside.engine.refusal import Refusal
from trackside.engine.words import counted
from trackside.games.catalog import Catalog
from trackside.ops.findings import Finding, OpenTable, Severity
from trackside.support.failures import Unavailable as Unavailable
from trackside.tables.model.table import Table
from trackside.tables.store.backups import back_up as back_up
from trackside.tables.store.backups import restore as restore
from trackside.tables.store.faults import explained
from trackside.tables.store.files import beside
from trackside.tables.store.inspection import Figures as Figures
from trackside.tables.store.inspection import Inspection, inspect_database, read_only_store
from trackside.tables.store.inspection import figures_of as figures_of
from trackside.tables.store.store import Store

MIN_FREE_BYTES = 10 * 2**20  # bytes; the -wal alone grows to 4 MB
_COMFORTABLE_ROOM = 100 * 2**20


async def check_database(path: Path, catalog: Catalog) -> tuple[list[Finding], list[OpenTable]]:
    """It changes nothing, and a bot may be running."""
    findings: list[Finding] = []
    venues: list[OpenTable] = []
    try:
        with explained(path):
            findings += _of_files(path)
        survey = await asyncio.to_thread(inspect_database, path)
        findings += _of_contents(path, survey)
        venues += (OpenTable(*ids) for ids in survey.open_tables)
        if venues:
            async with read_only_store(path) as store:
                faults = [await _of_table(store, catalog, venue) for venue in venues]
            all_load = Finding(
                "games", Severity.OK, f"Every open table loads: {len(venues)} in all."
            )
            findings += list(filter(None, faults)) or [all_load]
    except Refusal as refusal:
        findings.append(Finding.of("database", refusal))
        findings.append(Finding("games", Severity.SKIPPED, "They need a sound database."))
    return findings, venues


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


def _of_contents(path: Path, survey: Inspection) -> Iterator[Finding]:
    if not survey.schema:
        why = f"There is none yet at {path.absolute()}. The first start makes it."
        yield Finding("database", Severity.OK, why)
        return
    sound = f"{path.absolute()} is sound, and has schema {survey.schema}."
    if survey.schema < survey.latest_schema:
        sound += f" The next start backs it up, and upgrades it to {survey.latest_schema}."
    yield Finding("database", Severity.OK, sound)
    if survey.letters_owed:
        why = f"The bot owes {counted(survey.letters_owed, 'message')}."
        remedy = "It sends them when it runs. If they stay, see `permissions` and the bot's log."
        yield Finding("messages", Severity.WARNING, why, remedy)
    else:
        yield Finding("messages", Severity.OK, "None is owed.")


async def _of_table(store: Store, catalog: Catalog, venue: OpenTable) -> Finding | None:
    try:
        if row := await store.table(venue.table_id):
            table = Table(row, catalog.from_source(row.map_source))
            if row.snapshot is None or table.state is not None:
                return None
        cause = "Its map is missing."
    except Refusal as refusal:
        cause = refusal.why if refusal.rule == "unreadable-game" else "It or its map is damaged."
    except Exception:  # its words might quote a hand
        cause = "It or its map is damaged."
    why = f"Table {venue.table_id}, in channel {venue.channel_id}: {cause}"
    remedy = "Restore a backup, or use `/end` in that channel. Other games go on meanwhile."
    return Finding("games", Severity.FAULT, why, remedy)

"""What a host does with the database from outside the bot: copy it, count it and examine it."""

import asyncio
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from trackside.bot.findings import Finding, Venue, Verdict
from trackside.bot.games.catalog import Catalog
from trackside.bot.store.backups import back_up as back_up
from trackside.bot.store.backups import restore as restore
from trackside.bot.store.faults import Unavailable as Unavailable
from trackside.bot.store.faults import explained
from trackside.bot.store.files import beside
from trackside.bot.store.logins import LoginLedger as LoginLedger
from trackside.bot.store.store import Store
from trackside.bot.store.survey import Figures as Figures
from trackside.bot.store.survey import Survey, store_to_look_at, survey_of
from trackside.bot.store.survey import figures_of as figures_of
from trackside.bot.tables.table import Table
from trackside.engine.refusal import Refusal
from trackside.engine.words import counted

LEAST_ROOM = 10 * 2**20  # bytes; the -wal alone grows to 4 MB
_COMFORTABLE_ROOM = 100 * 2**20


async def examine(path: Path, catalog: Catalog) -> tuple[list[Finding], list[Venue]]:
    """It changes nothing, and a bot may be running."""
    findings: list[Finding] = []
    venues: list[Venue] = []
    try:
        with explained(path):
            findings += _of_files(path)
        survey = await asyncio.to_thread(survey_of, path)
        findings += _of_contents(path, survey)
        venues += (Venue(*ids) for ids in survey.open_tables)
        if venues:
            async with store_to_look_at(path) as store:
                faults = [await _of_table(store, catalog, venue) for venue in venues]
            all_load = Finding(
                "games", Verdict.OK, f"Every open table loads: {len(venues)} in all."
            )
            findings += list(filter(None, faults)) or [all_load]
    except Refusal as refusal:
        findings.append(Finding.of("database", refusal))
        findings.append(Finding("games", Verdict.SKIPPED, "They need a sound database."))
    return findings, venues


def _of_files(path: Path) -> Iterator[Finding]:
    real = beside(path, "")
    folder = next(each for each in real.parents if each.exists())
    parts = (beside(path, suffix) for suffix in ("", "-wal", "-shm", "-lock", "-logins"))
    found = [each for each in parts if each.is_file()]
    for each in (folder, *found):
        if not os.access(each, os.R_OK | os.W_OK) or not folder.is_dir():
            remedy = "Give it to the user who runs the bot, or set TRACKSIDE_DB to another place."
            yield Finding("files", Verdict.FAULT, f"This user cannot write to {each}.", remedy)
    for each in found:
        if os.name == "posix" and each.stat().st_mode & 0o077:
            why = f"Other users of this machine may open {each}, and so see every hand."
            yield Finding("files", Verdict.WARNING, why, f"Run `chmod 600 '{each}'`.")

    free, size = shutil.disk_usage(folder).free, sum(each.stat().st_size for each in found)
    room = f"The disk has {free // 2**20:,} MB free."
    wanted = _COMFORTABLE_ROOM + 2 * size
    if free < wanted:
        remedy = f"Make it {wanted // 2**20:,} MB, which leaves room for a backup and an upgrade."
        yield Finding("disk", Verdict.FAULT if free < LEAST_ROOM else Verdict.WARNING, room, remedy)
    else:
        yield Finding("disk", Verdict.OK, room)


def _of_contents(path: Path, survey: Survey) -> Iterator[Finding]:
    if not survey.schema:
        why = f"There is none yet at {path.absolute()}. The first start makes it."
        yield Finding("database", Verdict.OK, why)
        return
    sound = f"{path.absolute()} is sound, and has schema {survey.schema}."
    if survey.schema < survey.latest_schema:
        sound += f" The next start backs it up, and upgrades it to {survey.latest_schema}."
    yield Finding("database", Verdict.OK, sound)
    if survey.letters_owed:
        why = f"The bot owes {counted(survey.letters_owed, 'message')}."
        remedy = "It sends them when it runs. If they stay, see `permissions` and the bot's log."
        yield Finding("messages", Verdict.WARNING, why, remedy)
    else:
        yield Finding("messages", Verdict.OK, "None is owed.")


async def _of_table(store: Store, catalog: Catalog, venue: Venue) -> Finding | None:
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
    return Finding("games", Verdict.FAULT, why, remedy)

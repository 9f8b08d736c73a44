"""Backups, by hand and before a migration; restoring them; and wiping what has been erased."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.support.files import contents, dump, files_limited_to, overwrite_page, sql
from tests.support.old_releases import FIXTURES, write_database
from trackside.engine.refusal import Refusal
from trackside.tables.store.backups import back_up, restore
from trackside.tables.store.database import MIGRATIONS, Database
from trackside.tables.store.schema import Schema

pytestmark = pytest.mark.quick

LATEST = Schema().latest
PATH, COPY = Path("games.db"), Path("copy.db")
BEFORE = Path(f"games.before-schema-{LATEST}.db")


def is_private(path):
    return os.name != "posix" or path.stat().st_mode & 0o777 == 0o600


async def start_and_stop(*arguments):
    await (await Database.open(PATH, *arguments)).close()


@pytest.fixture
def old():
    return dump(write_database(PATH, FIXTURES[0]))


@pytest.fixture
async def database(old):
    database = await Database.open(PATH)
    yield database
    await database.close()


async def write(database, statement, *values):
    async with database.transaction() as db:
        await db.execute(statement, values)


async def test_a_migration_leaves_a_private_backup_and_a_plain_start_none(old):
    await start_and_stop()
    await start_and_stop()

    assert set(contents()) == {PATH.name, BEFORE.name, "games.db-lock"}
    assert dump(BEFORE) == old != dump(PATH)
    assert sql(BEFORE, "PRAGMA user_version") == [(1,)]
    assert is_private(BEFORE)


async def test_a_migration_never_writes_over_an_earlier_backup(old):
    await asyncio.to_thread(BEFORE.write_text, "an earlier one")
    await start_and_stop()

    assert contents()[BEFORE.name] == b"an earlier one"
    assert dump(f"{BEFORE.stem}.2.db") == old


async def test_a_migration_that_keeps_failing_does_not_fill_the_disk_with_backups(old):
    folder = shutil.copytree(MIGRATIONS, Path("migrations"))
    await start_and_stop()
    (folder / f"{LATEST + 1:03}_bad.sql").write_text("DROP TABLE missing;")
    for _ in range(3):
        with pytest.raises(Refusal, match="no such table"):
            await start_and_stop(folder)

    assert sum(f"before-schema-{LATEST + 1}" in name for name in contents()) == 1


async def test_there_is_no_migration_without_a_backup(old):
    before = contents()
    with files_limited_to(50_000), pytest.raises(Refusal, match=r"not been upgraded.*has room"):
        await start_and_stop()

    assert contents() == before | {"games.db-lock": b""}
    await start_and_stop()
    assert dump(BEFORE) == old


async def test_every_backup_of_a_busy_database_is_of_one_moment(database):
    await write(database, "CREATE TABLE purses (coins, padding)")
    await write(database, "INSERT INTO purses VALUES (0, zeroblob(9000)), (0, zeroblob(9000))")

    async def pay_for_ever():
        while True:
            async with database.transaction() as db:
                await db.execute("UPDATE purses SET coins = coins + 1 WHERE rowid = 1")
                await db.execute("UPDATE purses SET coins = coins - 1 WHERE rowid = 2")

    paying, seen = asyncio.create_task(pay_for_ever()), set()
    while len(seen) < 5 and not paying.done():
        await asyncio.to_thread(back_up, PATH, COPY, replace=True)
        (gained,), (lost,) = sql(COPY, "SELECT coins FROM purses")
        assert gained == -lost
        seen.add(gained)
    assert paying.cancel()
    await asyncio.wait([paying])
    assert is_private(COPY)
    assert [name for name in contents() if COPY.name in name] == [COPY.name]


@pytest.mark.parametrize(
    ("target", "replace", "cause"),
    [
        (BEFORE.name, False, "there already.*--replace"),
        ("games.db", True, "the database itself"),
        ("games.db-wal", True, "the database itself"),
        ("link.db", True, "the database itself"),
        (".", True, "a folder"),
        ("games.db/copy.db", False, "cannot be written"),
    ],
)
async def test_a_backup_writes_over_nothing_that_it_should_not(database, target, replace, cause):
    await asyncio.to_thread(Path("link.db").symlink_to, PATH)
    before = contents()
    with pytest.raises(Refusal, match=cause):
        back_up(PATH, Path(target), replace)
    assert contents() | {"games.db-shm": b""} == before | {"games.db-shm": b""}


def test_a_failed_backup_leaves_the_last_good_one(old):
    back_up(PATH, COPY)
    good = contents()
    with files_limited_to(50_000), pytest.raises(Refusal, match=r"copy\.db cannot be written"):
        back_up(PATH, COPY, replace=True)
    assert contents() == good

    overwrite_page(PATH, "moves")
    damaged = contents()
    with pytest.raises(Refusal, match=r"games\.db is damaged"):
        back_up(PATH, COPY, replace=True)
    assert contents() == damaged


def test_a_mistyped_database_is_not_backed_up_as_an_empty_one():
    with pytest.raises(Refusal, match=r"no database at games\.db.*TRACKSIDE_DB"):
        back_up(PATH, COPY)
    assert contents() == {}


def make_newer(path):
    sql(path, f"PRAGMA user_version = {LATEST + 1}")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no database at copy"),
        (make_newer, "newer release"),
        (lambda path: sql(path, "PRAGMA application_id = 1"), "another program"),
        (lambda path: overwrite_page(path, "seats"), r"copy\.db is damaged"),
    ],
)
def test_a_bad_backup_is_not_restored(old, spoil, cause):
    back_up(PATH, COPY)
    spoil(COPY)
    before = contents()
    with pytest.raises(Refusal, match=cause):
        restore(PATH, COPY)
    assert contents() | {"games.db-lock": b""} == before | {"games.db-lock": b""}


def test_restoring_works_on_a_new_machine_and_keeps_each_file_that_it_replaces(old):
    back_up(PATH, COPY)
    new = Path("new folder", "games.db")
    assert restore(new, COPY) is None
    new.write_text("damaged")
    first, second = restore(new, COPY), restore(new, COPY)

    assert first.read_text() == "damaged"
    assert dump(new) == dump(second) == old
    assert is_private(new)


async def test_after_scrubbing_no_byte_of_an_erased_name_is_left(database):
    """So much coming and going leaves stray copies in pages, which secure_delete misses."""
    chance = Random(1)
    async with database.transaction() as db:
        await db.execute("CREATE TABLE guests (id INTEGER PRIMARY KEY, name, luggage)")
        await db.execute("CREATE INDEX guests_by_name ON guests (name)")
        guests = (chance.randrange(500) for _ in range(20_000))
        rows = [
            (n, f"{('kept', 'erased')[n % 2]} {n}", "x" * chance.randrange(900)) for n in guests
        ]
        await db.executemany("REPLACE INTO guests VALUES (?, ?, ?)", rows)
    await write(database, "UPDATE guests SET name = '' WHERE id % 2")

    assert await database.scrub()
    on_disk = b"".join(contents().values())
    assert b"kept " in on_disk
    assert b"erased " not in on_disk


async def test_scrubbing_waits_for_no_backup_and_is_finished_by_the_next_write(database):
    await write(database, "UPDATE seats SET name = 'Erasmus'")
    with closing(sqlite3.connect(PATH, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM seats").fetchall()
        await write(database, "UPDATE seats SET name = ''")
        assert not await database.scrub()
    assert b"Erasmus" in b"".join(contents().values())

    database._vacuum._resting_until = 0  # in case this machine is slow enough to earn a rest
    await write(database, "DELETE FROM dm_channels")
    assert b"Erasmus" not in b"".join(contents().values())

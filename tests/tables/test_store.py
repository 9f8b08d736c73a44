"""The SQLite file: its schema, its transactions, and files that are not ours."""

import os
import shutil
import sqlite3
from dataclasses import replace
from unittest.mock import Mock

import pytest

from tests.support.files import dump, overwrite_page, sql
from trackside.bot.gateway.login_ledger import LoginLedger
from trackside.engine.refusal import Refusal
from trackside.tables.model.rows import Address, MoveRow, SeatRow, Status, TableRow
from trackside.tables.store.backups import back_up
from trackside.tables.store.database import MIGRATIONS, Database
from trackside.tables.store.store import Store

pytestmark = pytest.mark.quick

LATEST = len(list(MIGRATIONS.glob("*.sql")))
CHANNEL = Address(private=False, id=2**62)
TABLE = TableRow(
    guild_id=1,
    channel_id=CHANNEL.id,
    host_id=7,
    map_source='{"id":"x"}',
    options={"points": 5, "hints": False},
    seats=(SeatRow("Åsa 🚂", 7, None, 1, True, True), SeatRow("Rocket", level="easy")),
    status=Status.PLAYING,
    version=1,
    rules_version=1,
    snapshot="{}",
    news=("one", "two"),
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "games.db"


@pytest.fixture
async def store(path):
    store = await Store.open(path)
    yield store
    await store.close()


async def test_the_first_start_makes_a_private_file_in_wal_mode(store, path):
    assert sql(path, "PRAGMA journal_mode") == [("wal",)]
    assert sql(path, "PRAGMA user_version") == [(LATEST,)]
    if os.name == "posix":
        assert {each.stat().st_mode & 0o777 for each in path.parent.iterdir()} == {0o600}


async def test_the_store_opens_where_connect_takes_its_options_by_keyword_only(path, monkeypatch):
    """As from Python 3.15."""
    connect = sqlite3.connect
    monkeypatch.setattr("sqlite3.connect", lambda file, **options: connect(file, **options))
    store = await Store.open(path)
    await store.close()
    assert sql(path, "SELECT count(*) FROM tables") == [(0,)]


async def test_commits_ask_for_the_sync_that_outlasts_a_power_cut_on_macos(path):
    database = await Database.open(path)
    try:
        async with database.reading() as connection:
            for pragma, wanted in {"fullfsync": 1, "synchronous": 2}.items():
                ((value,),) = await connection.execute_fetchall(f"PRAGMA {pragma}")
                assert value == wanted
    finally:
        await database.close()


@pytest.mark.skipif(os.name != "posix", reason="imitates macOS")
async def test_on_macos_backups_and_logins_are_flushed_from_the_drives_cache(
    store, path, monkeypatch
):
    flushed = set()
    monkeypatch.setattr("trackside.support.files.sys", Mock(platform="darwin"))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        "fcntl.fcntl", lambda file, what: flushed.add((os.fstat(file).st_ino, what))
    )
    back_up(path, path.with_name("copy.db"))
    LoginLedger(path).note(0)

    written = path.with_name("copy.db"), path.parent, path.with_name("games.db-logins")
    assert flushed == {(each.stat().st_ino, 51) for each in written}


async def test_what_is_saved_comes_back_after_reopening(store, path):
    saved = await store.save(TABLE, MoveRow(0, "hub E9"), [(CHANNEL, "a"), (CHANNEL, "b")], now=0)
    await store.close()

    again = await Store.open(path)
    try:
        assert await again.table_in(CHANNEL.id) == saved == replace(TABLE, id=1)
        assert await again.moves(saved.id) == ["hub E9"]
        assert await again.addresses_owed() == [CHANNEL]
        first = await again.next_letter(CHANNEL)
        await again.remove_letter(first.id)
        assert [first.letter, (await again.next_letter(CHANNEL)).letter] == ["a", "b"]
    finally:
        await again.close()


@pytest.mark.parametrize("failing", ["seats", "moves", "outbox"])
async def test_snapshot_log_and_outbox_change_together_or_not_at_all(store, path, failing):
    saved = await store.save(TABLE, MoveRow(0, "hub E9"), [], now=0)
    sql(path, f"CREATE TRIGGER t BEFORE INSERT ON {failing} BEGIN SELECT RAISE(FAIL, 'no'); END")
    before = dump(path)
    turn = replace(saved, version=2, snapshot="[]"), MoveRow(1, "hub I6"), [(CHANNEL, "a")], 1

    with pytest.raises(sqlite3.IntegrityError):
        await store.save(*turn)
    assert dump(path) == before
    assert await store.table(saved.id) == saved

    sql(path, "DROP TRIGGER t")
    await store.save(*turn)
    assert await store.moves(saved.id) == ["hub E9", "hub I6"]


async def test_the_schema_allows_one_open_table_in_a_channel(store):
    first = await store.save(TABLE, None, [], now=0)
    with pytest.raises(sqlite3.IntegrityError):
        await store.save(TABLE, None, [], now=0)

    await store.save(replace(first, status=Status.FINISHED), None, [], now=0)
    second = await store.save(TABLE, None, [], now=0)
    assert await store.table_in(CHANNEL.id) == second != first


async def test_migrations_run_once_in_order_and_a_failing_one_leaves_no_trace(
    store, path, tmp_path
):
    await store.save(TABLE, None, [], now=0)
    await store.close()
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (folder / f"{LATEST + 1:03}_extras.sql").write_text("CREATE TABLE extras (text);")
    (folder / f"{LATEST + 2:03}_fill.sql").write_text("INSERT INTO extras SELECT id FROM tables;")
    for _ in range(2):
        await (await Database.open(path, folder)).close()
    assert sql(path, "SELECT * FROM extras") == [(1,)]

    (folder / f"{LATEST + 3:03}_bad.sql").write_text("DROP TABLE extras; DROP TABLE missing;")
    with pytest.raises(Refusal, match="no such table: missing"):
        await Database.open(path, folder)
    assert sql(path, "SELECT * FROM extras") == [(1,)]
    assert sql(path, "PRAGMA user_version") == [(LATEST + 2,)]


def make_newer(path):
    sql(path, f"PRAGMA user_version = {LATEST + 1}")


def make_foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def make_text(path):
    path.write_text("These are my notes. " * 50)


def scribble_inside(path):
    overwrite_page(path, "moves")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (make_newer, "newer release"),
        (make_foreign, "another program"),
        (make_text, "not a database"),
        (cut_short, "malformed"),
        (scribble_inside, "is damaged"),
    ],
)
async def test_a_file_that_cannot_be_used_is_refused_and_left_alone(store, path, spoil, cause):
    await store.close()
    spoil(path)
    before = path.read_bytes()

    with pytest.raises(Refusal, match=cause) as refused:
        await Store.open(path)
    assert str(path) in refused.value.why
    assert path.read_bytes() == before


async def test_a_file_of_another_user_is_refused_with_the_right_remedy(store, path, monkeypatch):
    await store.close()
    monkeypatch.setattr("os.access", lambda file, _: file != path)  # root may open anything
    with pytest.raises(Refusal, match=r"games\.db is denied.*as the user who owns it"):
        await Store.open(path)


async def test_a_folder_is_refused_with_the_setting_to_mend(tmp_path):
    with pytest.raises(Refusal, match="TRACKSIDE_DB"):
        await Store.open(tmp_path)

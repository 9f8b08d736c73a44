"""A full, locked or damaged database under a running game, each made for real."""

import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing
from unittest.mock import AsyncMock

import pytest

from tests.support.clock import DAY
from tests.support.files import overwrite_page
from trackside.engine.refusal import Refusal
from trackside.tables.runtime.computers import Computers
from trackside.tables.store.store import Store


@asynccontextmanager
async def full(server, spare_pages=0):
    database = server.bot.tables._store._database
    async with database.reading() as db:
        await db.executescript("VACUUM")
        ((pages,),) = await db.execute_fetchall("PRAGMA page_count")
        await db.executescript(f"PRAGMA max_page_count = {pages + spare_pages}")
    yield
    async with database.reading() as db:
        await db.executescript("PRAGMA max_page_count = 1000000")


@asynccontextmanager
async def locked(server):
    with closing(sqlite3.connect(server.database, isolation_level=None)) as browser:
        browser.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def damaged(server):
    before = overwrite_page(server.database, "moves")
    server.sql("REPLACE INTO dm_channels VALUES (1, 1)")  # so that the bot drops its cached pages
    yield
    overwrite_page(server.database, "moves", before)
    server.sql("DELETE FROM dm_channels WHERE user_id = 1")


@pytest.mark.parametrize(
    ("fault", "to_player", "to_host"),
    [
        (full, "my disk is full", "Free some space"),
        (locked, "Try again in a minute", "Close that program"),
        (damaged, "restore a backup", "trackside restore"),
    ],
)
async def test_a_move_is_refused_whole_and_can_be_played_once_the_cause_is_gone(
    server, caplog, fault, to_player, to_host
):
    await server.begin(server.ann, server.bob, map="america")
    await server.play("hub E9")
    # Until its post is a page long, a move may find room in a full file.
    padding = "INSERT INTO maps VALUES (random(), zeroblob(9000))"
    server.sql(f"CREATE TRIGGER padding AFTER INSERT ON moves BEGIN {padding}; END")
    (who,), posts = server.to_move(), len(server.posts)

    async with fault(server):
        for _ in range(1 if fault is locked else 2):
            answer = (await server.slash(who, "play", move="hub I6")).content
            assert answer.startswith("⚠️")
            assert to_player in answer
            assert server.database.name not in answer
        assert (await server.slash(who, "hand")).attachments

    (logged,) = (each.getMessage() for each in caplog.records if each.levelname == "ERROR")
    assert str(server.database) in logged
    assert to_host in logged
    server.expected_errors = [logged]
    assert (server.moves(), len(server.posts)) == (["hub E9"], posts)
    await server.play("hub I6")
    assert server.moves() == ["hub E9", "hub I6"]
    assert server.sql("PRAGMA integrity_check") == [("ok",)]


async def test_a_computer_whose_move_could_not_be_saved_moves_at_the_next_visit(
    server, caplog, monkeypatch
):
    await server.begin(server.ann, computers=1, map="america")
    before, step, outage = len(server.moves()), Computers.step, AsyncExitStack()

    async def think_while_it_is_locked(*job):
        monkeypatch.setattr(Computers, "step", step)
        await outage.enter_async_context(locked(server))
        return await step(*job)

    monkeypatch.setattr(Computers, "step", think_while_it_is_locked)
    monkeypatch.setattr(server.bot.tables, "retry_stuck", AsyncMock())
    async with outage:
        await server.play_suggested()
    assert len(server.moves()) == before + 1
    server.expected_errors = [message.splitlines()[0] for message in caplog.messages]

    monkeypatch.delattr(server.bot.tables, "retry_stuck")
    await server.slash(server.ann, "board")
    assert len(server.moves()) > before + 1


async def test_damaged_text_is_not_quoted_in_the_log(server, caplog):
    await server.begin(server.ann, server.bob, map="america")
    store = server.bot.tables._store
    server.sql("UPDATE tables SET snapshot = CAST(x'ff' AS TEXT) || snapshot")

    with pytest.raises(Refusal, match="damaged"):
        await store.table(1)
    assert "position" not in caplog.text
    server.expected_errors = caplog.messages[-1:]


async def test_one_unreadable_game_stops_no_other_and_is_kept(server):
    await server.begin(server.ann, server.bob, map="america")
    ((sound,),) = server.sql("SELECT snapshot FROM tables")
    server.sql("UPDATE tables SET snapshot = substr(snapshot, 9)")
    spoilt, (who,) = server.channel, server.to_move()
    await server.restart()

    assert "cannot be loaded" in await server.refused(server.slash(who, "play", move="hub E9"))
    server.channel = server.guild.create_text_channel("another")
    await server.begin(server.ann, server.bob, map="america")
    await server.play("hub I6")

    server.channel = spoilt
    server.sql("UPDATE tables SET snapshot = ? WHERE id = 1", sound)
    await server.play("hub E9")


@pytest.mark.parametrize("name", ["games.db", "link.db", "linked folder/games.db"])
async def test_a_second_bot_is_refused_by_any_name_until_the_first_has_closed(tmp_path, name):
    (tmp_path / "link.db").symlink_to("games.db")
    (tmp_path / "linked folder").symlink_to(tmp_path)
    first = await Store.open(tmp_path / "games.db")
    try:
        with pytest.raises(Refusal, match=r"Another trackside is running.*Stop it first"):
            await Store.open(tmp_path / name)
    finally:
        await first.close()
    await (await Store.open(tmp_path / name)).close()


@asynccontextmanager
async def full_on(server, statement, caplog):
    """Until then, there is room."""
    padding = "INSERT INTO maps VALUES (random(), zeroblob(90000))"
    server.sql(f"CREATE TRIGGER padding AFTER {statement} BEGIN {padding}; END")
    async with full(server, spare_pages=10):
        yield
    (logged,) = (each.getMessage() for each in caplog.records if each.levelname == "ERROR")
    assert "Free some space" in logged
    server.expected_errors = [logged]


async def test_an_erasing_that_is_cut_short_says_so_and_can_be_finished(server, caplog):
    await server.begin(server.ann, server.bob, map="america")
    async with full_on(server, "DELETE ON dm_channels", caplog):
        answer = (await server.forget(server.ann)).content

    assert server.ann not in await server.order()
    assert "my disk is full" in answer
    assert "`/forget-me` again" in answer
    assert "Nothing has changed" not in answer
    assert "You are forgotten" in (await server.forget(server.ann)).content
    assert not server.sql("SELECT 1 FROM dm_channels WHERE user_id = ?", server.ann.id)


async def test_a_vacation_that_is_booked_is_confirmed_though_no_table_can_be_told(server, caplog):
    await server.begin(server.ann, server.bob, map="america", pace="daily")
    (who,) = server.to_move()
    async with full_on(server, "INSERT ON outbox", caplog):
        assert "Your clocks stand until" in (await server.slash(who, "vacation", days=3)).content

    await server.wait(3 * DAY)
    assert server.moves() == []
    assert "27 of" in (await server.slash(who, "vacation")).content

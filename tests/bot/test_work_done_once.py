"""What is costly is done once, and nobody's requests hold up another's."""

import asyncio
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.support.waiting import until
from trackside.engine.trans_america.game import TransAmerica
from trackside.renderer.trans_america.presenter import TransAmericaPresenter
from trackside.tables.runtime.computers import Computers
from trackside.tables.runtime.reviews import Reviews
from trackside.tables.store import vacuum


@pytest.fixture
def calls(monkeypatch):
    """Call it with a class and a method's name, for a list that grows with each call of that."""

    def watch(owner, name):
        made, method = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: made.append(a) or method(*a, **k))
        return made

    return watch


async def test_a_board_is_drawn_once_for_the_channel_and_all_who_watch(server, mover, calls):
    watchers = [server.person(f"watcher{number}") for number in range(3)]
    for each in watchers:
        await server.slash(each, "watch")
    drawn = calls(TransAmericaPresenter, "picture")
    await server.play("hub E9")
    assert (await server.slash(server.cat, "board")).attachments
    assert [len(server.dms(each)[-1].attachments) for each in watchers] == [1, 1, 1]
    assert len(drawn) == 1


async def test_a_game_is_played_again_once_for_its_log_and_replay(server, mover, calls):
    await server.play("hub A2", "hub I6", "A2-A3", "I6-I7")
    applied = calls(TransAmerica, "apply")
    screen = await server.slash(server.cat, "replay")
    for label in ("Next", "Last", "Back"):
        screen = await server.click(server.cat, screen, label)
    assert "`I6-I7`" in (await server.slash(server.cat, "log")).content
    assert len(applied) == 4

    await server.play("A3-A4")
    applied.clear()
    assert "`A3-A4`" in (await server.slash(server.cat, "log")).content
    assert len(applied) == 1


async def test_one_gif_at_a_time_is_drawn_for_a_user(server, mover, monkeypatch):
    await server.play("hub A2")
    await server.end(server.manager())
    asked, drawn = [], asyncio.Event()

    async def film(_, table):
        asked.append(table)
        await server.env.external_wait(drawn.wait(), reason="a GIF")
        return b"GIF"

    async def ask(who):
        screen = await server.click(who, server.last_post, "Replay")
        return await server.click(who, screen, "Make a GIF")

    monkeypatch.setattr(Reviews, "film", film)
    await ask(server.ann)
    assert "still drawing" in await server.refused(ask(server.ann))
    await ask(server.bob)
    assert len(asked) == 2

    drawn.set()
    await server.env.settle()
    assert (await ask(server.ann)).attachments


async def test_deserted_tables_move_one_at_a_time_and_hold_up_no_other(server, mover):
    live, computers = (await server.table()).row, Computers(1)
    deserted, moving, done = replace(live, seats=()), [], asyncio.Event()

    async def move(name, row):
        async with computers.turn_at(replace(row, id=name)):
            moving.append(name)
            await done.wait()

    async with asyncio.TaskGroup() as group:
        for name, row in enumerate([deserted, deserted, deserted, live, live]):
            group.create_task(move(name, row))
        await until(lambda: 4 in moving)
        assert moving == [0, 3, 4]
        computers.note_change(replace(live, id=2))  # its player is back
        await until(lambda: 2 in moving)
        done.set()
    assert moving == [0, 3, 4, 2, 1]


@pytest.mark.parametrize("then", ["a day passes", "the bot stops"])
async def test_forgetting_strangers_rewrites_the_database_once_and_later(
    server, mover, monkeypatch, then
):
    statements = []
    await server.tables._store._database._vacuum._connection.set_trace_callback(statements.append)
    for who in (server.cat, server.person("dan")):
        assert "You are forgotten" in (await server.forget(who)).content
    await server.play("hub A2")
    assert "VACUUM" not in statements

    if then == "a day passes":
        tomorrow = time.monotonic() + 24 * 3600
        monkeypatch.setattr(vacuum, "time", SimpleNamespace(monotonic=lambda: tomorrow))
        await server.play("hub I6", "A2-A3")
    else:
        await server.restart()
    assert statements.count("VACUUM") == 1

"""A quiet channel: boards shrink and reminders go, and no game depends on that."""

from types import SimpleNamespace

import pytest

from tests.support.clock import HOUR, MINUTE
from tests.support.host import easy_move
from tests.support.server import labels
from trackside.bot.delivery import tidier
from trackside.tables.model.rows import SentPost

pytestmark = pytest.mark.quick


def edits(server):
    path = f"/channels/{server.channel.id}/messages/"
    lobby = f"{path}{server.posts[0].id}"
    sent = (each for each in server.env.http_requests if each.method == "PATCH")
    return sum(each.path.startswith(path) and each.path != lobby for each in sent)


async def test_the_board_before_shrinks_to_its_news_also_across_a_restart(server, mover):
    await server.play("hub omaha")
    await server.restart()
    await server.play("hub dallas")

    _, opening, earlier, latest = server.posts
    assert "the most points win" in opening.content
    assert earlier.content.endswith(f"**{mover.name}** placed a hub at E9 (Omaha).")
    assert not any(post.attachments or post.components for post in (opening, earlier))
    assert latest.attachments
    assert "Play" in labels(latest)


async def test_a_reminder_stays_until_its_turn_is_played(server):
    await server.begin(server.ann, server.bob, pace="daily")
    await server.wait(19 * HOUR)
    await server.slash(server.ann, "pause")
    await server.slash(server.ann, "resume")
    assert sum("waiting for you" in post.content for post in server.posts) == 1
    await server.play_easy()
    assert not any("waiting for you" in post.content for post in server.posts)
    assert len(server.reminders()) == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (403, 50013), (400, 50083)])
async def test_an_edit_that_is_refused_is_not_tried_again(server, mover, status, code):
    server.env.inject_error("PATCH", "/channels/*", status=status, code=code)
    await server.play("hub omaha", "hub dallas")
    await server.restart()
    await server.wait(HOUR)
    await server.play_easy()
    assert (edits(server), len(server.boards())) == (3, 2)


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (503, 0)])
async def test_when_discord_asks_for_less_it_rests_and_makes_nothing_up(
    server, mover, status, code
):
    server.env.inject_error("PATCH", "/channels/*", status=status, code=code)
    await server.play("hub omaha", "hub dallas")
    assert edits(server) == 1
    await server.wait(tidier.REST_S)
    await server.play_easy()
    assert (edits(server), len(server.boards())) == (2, 3)


async def test_it_waits_for_the_posts_that_are_owed_and_leaves_a_long_backlog(server, mover):
    server.fail_posts(status=403, code=50013, times=None)
    order = await server.order()
    for turn in range(tidier.MAX_POSTS_AT_ONCE + 2):
        who = order[turn % 2]
        await server.slash(who, "play", move=easy_move(await server.table(), who.id))
    assert edits(server) == 0

    server.env.backend.faults.clear()
    before = len(server.env.http_requests)
    await server.wait(MINUTE)
    methods = [
        r.method
        for r in server.env.http_requests[before:]
        if "/messages" in r.path and "webhooks" not in r.path
    ]
    assert methods == ["POST"] * (turn + 1) + ["PATCH"] * tidier.MAX_POSTS_AT_ONCE
    assert len(server.sql("SELECT * FROM posts")) == 1


async def test_old_messages_are_edited_one_at_a_time(server, mover, monkeypatch):
    with monkeypatch.context() as patch:  # as if each post were followed by a kill
        patch.setattr(server.bot.outbox, "on_clear", lambda _: None)
        await server.play("hub omaha", "hub dallas")
    await server.wait(61 * MINUTE)
    await server.play_easy()
    counts = [edits(server)]
    for _ in range(3):
        await server.wait(tidier.OLD_EDIT_GAP_S)
        counts.append(edits(server))
    assert counts == [1, 2, 3, 3]
    assert len(server.boards()) == 1


async def test_a_name_that_was_blocked_or_forgotten_is_not_written_again(server, mover):
    server.fail_posts(status=400, code=200000)
    await server.play("hub omaha", "hub dallas")
    assert mover.name not in server.posts[-2].content

    await server.play_easy()
    server.fail_posts(status=403, code=50013, times=None)
    assert mover.name in str(server.sql("SELECT text FROM posts"))
    await server.forget(mover)
    assert mover.name not in str(server.sql("SELECT text FROM posts"))


async def test_a_start_tidies_what_a_kill_left_even_of_a_game_that_is_over(server, mover):
    server.bot.outbox.on_clear = lambda _: None
    await server.end(server.ann)
    assert len(server.boards()) == 2
    await server.restart()
    assert (len(server.boards()), server.sql("SELECT * FROM posts")) == (1, [])


async def test_the_text_of_a_post_that_a_forgetting_overtook_is_not_kept(server, mover):
    row = (await server.table()).row
    await server.forget(mover)
    await server.tables.sent_posts.add(row, SentPost(1, 0, text=f"**{mover.name}** moved."))
    assert mover.name not in str(server.sql("SELECT text FROM posts"))


async def test_it_waits_while_other_tables_are_busy(server, mover, monkeypatch):
    now, edits_at_pauses = [0.0], []

    async def sleep(seconds):
        edits_at_pauses.append(edits(server))
        now[0] += seconds

    monkeypatch.setattr(tidier, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    monkeypatch.setattr(tidier, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(tidier, "_BUSY_PAUSE_S", 0.1)
    for _ in range(tidier.BUSY):
        server.bot.tidier.count_request(table_id=2)
    await server.play("hub omaha")
    assert (set(edits_at_pauses), edits(server)) == ({0}, 1)
    assert now[0] == pytest.approx(1, abs=0.15)

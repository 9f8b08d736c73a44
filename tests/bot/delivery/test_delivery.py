"""What becomes of a message when Discord will not take it."""

import threading

import aiohttp
import pytest

from tests.support.server import labels
from trackside.bot.views import guides
from trackside.bot.views.message import pages
from trackside.bot.views.picture_cache import public_picture
from trackside.renderer import png
from trackside.renderer.indexed_image import IndexedImage


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("trackside.tables.runtime.outbox._FIRST_PAUSE_S", 0.001)


def owed(server):
    return len(server.sql("SELECT * FROM outbox"))


@pytest.mark.parametrize("status", [429, 500, 503])
@pytest.mark.real_pictures
async def test_a_post_is_tried_again_whole_and_under_one_nonce(server, mover, status):
    posts, earlier = len(server.posts), len(server.attempts())
    server.fail_posts(status=status, times=2)
    await server.play("hub omaha")

    nonces = [attempt["nonce"] for attempt in server.attempts()]
    assert nonces[earlier:] == [nonces[-1]] * 3
    assert len(set(nonces)) == earlier + 1
    assert len(nonces[-1]) <= 25
    assert len(server.posts) == posts + 1
    assert (await server.last_post.attachments[0].read()).startswith(b"\x89PNG")
    assert not owed(server)


@pytest.mark.parametrize("error", [aiohttp.ClientOSError(104, "reset"), TimeoutError()])
async def test_a_broken_connection_is_tried_again(server, mover, monkeypatch, error):
    send, errors = server.bot.http.send_message, [error]

    def flaky(*args, **kwargs):
        if errors:
            raise errors.pop()
        return send(*args, **kwargs)

    monkeypatch.setattr(server.bot.http, "send_message", flaky)
    await server.play("hub omaha")

    assert not errors
    assert "(Omaha)" in server.last_post.content


@pytest.mark.parametrize("code", [50001, 50013, 50083, 160005])
async def test_parked_posts_are_tried_for_a_visitor_and_keep_their_order(server, mover, code):
    other = server.bob if mover is server.ann else server.ann
    posts = len(server.posts)
    server.fail_posts(status=403, code=code, times=None)
    await server.slash(mover, "play", move="hub omaha")
    await server.slash(other, "play", move="hub dallas")
    assert (len(server.posts), owed(server)) == (posts, 2)
    assert "Discord has refused my last post" in (await server.slash(other, "board")).content

    server.env.backend.faults.clear()
    await server.slash(server.cat, "help")
    first, second = server.posts[posts:]
    assert "(Omaha)" in first.content
    assert "(Dallas)" not in first.content
    assert "(Dallas)" in second.content


async def test_a_restart_delivers_what_was_owed_under_the_same_nonce(server, mover):
    server.fail_posts(status=403, code=50013, times=None)
    await server.slash(mover, "play", move="hub omaha")
    tried = server.attempts()[-1]["nonce"]
    assert owed(server) == 1

    server.env.backend.faults.clear()
    await server.restart()
    assert "(Omaha)" in server.last_post.content
    assert server.attempts()[-1]["nonce"] == tried
    assert not owed(server)


async def test_a_post_that_automod_blocks_goes_without_its_names(server, mover):
    server.fail_posts(status=400, code=200000)
    await server.play("hub omaha")

    assert server.last_post.content == f"{server.to_move()[0].mention} Your turn: place your hub."
    assert "Play" in labels(server.last_post)


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 50083), (429, 30046)])
async def test_a_lobby_that_cannot_be_edited_is_posted_anew(server, status, code):
    await server.slash(server.ann, "new")
    server.env.inject_error("PATCH", "/channels/*", status=status, code=code)
    await server.slash(server.bob, "join")
    await server.slash(server.cat, "join")

    _, lobby = (post for post in server.posts if "Join" in labels(post))
    assert "👤 bob\n👤 cat" in lobby.content
    assert lobby.attachments


async def test_a_dm_channel_is_opened_once_for_good(server, mover):
    await server.end(server.ann)
    await server.restart()
    await server.begin(server.ann, server.bob)

    assert len(server.dms(server.ann)) == 2
    assert sum(each.path == "/users/@me/channels" for each in server.env.http_requests) == 2


def test_a_long_text_is_cut_between_lines_and_loses_none():
    lines = [f"{number} {'x' * 90}" for number in range(50)]
    parts = pages("\n".join(lines))

    assert len(parts) == 3
    assert max(map(len, parts)) <= 2000
    assert "\n".join(parts).split("\n") == lines


@pytest.mark.real_pictures
async def test_nothing_is_drawn_or_encoded_on_the_event_loop(server, monkeypatch):
    threads = {}

    def spy(owner, name):
        real = getattr(owner, name)

        def noted(*args, **kwargs):
            threads.setdefault(name, set()).add(threading.current_thread())
            return real(*args, **kwargs)

        monkeypatch.setattr(owner, name, noted)

    spy(png, "encode")
    spy(IndexedImage, "stamp")
    guides._picture.cache_clear()
    ann = server.ann

    async def draws(request):
        threads.clear()
        public_picture.cache_clear()
        answer = await request
        assert "encode" in threads
        assert not any(threading.current_thread() in each for each in threads.values())
        return answer

    await draws(server.slash(ann, "maps", map="america"))
    await draws(server.slash(ann, "new", map="america"))
    await draws(server.slash(ann, "board"))
    await server.slash(ann, "computer")
    for command in ("start", "hand", "board"):
        await draws(server.slash(ann, command))
    draft = await draws(server.click(ann, server.last_post, "Play"))
    draft = await draws(server.click(ann, draft, "Whole board"))
    await draws(server.click(ann, draft, "Confirm"))
    await draws(server.end(ann))

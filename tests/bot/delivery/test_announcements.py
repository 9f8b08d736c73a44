"""A role's ping for a new lobby, and the results channel."""

import pytest

from tests.support.clubs import archive, channel_for, configure, overwrite, private_thread
from trackside.tables.model.rows import Status
from trackside.tables.servers import HOST_PING_GAP_S, PING_GAP_S


@pytest.fixture
async def role(server):
    role = server.guild.create_role("players", mentionable=True)
    await configure(server, ping=role)
    return role


@pytest.fixture
async def results(server):
    channel = server.guild.create_text_channel("results")
    await configure(server, results=channel)
    return channel


def pings(server):
    sent = (each.json for each in server.env.http_requests if each.method == "POST" and each.json)
    return [each for each in sent if "<@&" in (each.get("content") or "")]


async def finish_a_game(server, **options):
    await server.begin(server.ann, computers=1, points=1, **options)
    await server.resign(server.ann)
    await server.finish_work()
    assert (await server.table()).row.status is Status.FINISHED


async def test_a_lobby_in_a_thread_pings_just_the_role_in_its_channel(server, role):
    await server.slash(server.ann, "new", thread=True)
    (ping,), (thread,) = pings(server), server.channel.threads
    assert ping["allowed_mentions"] == {"parse": [], "roles": [role.id]}
    assert server.last_post.content.startswith(role.mention)
    assert server.last_post.content.endswith(f"/{thread.id}")


async def test_a_lobby_in_a_forum_pings_in_its_post(server, role):
    forum = server.guild.create_forum_channel("games")
    await configure(server, games=forum)
    await server.slash(server.ann, "new")
    assert forum.threads[0].last_message.content.startswith(role.mention)


async def test_pings_are_limited_for_the_server_and_for_each_host_across_restarts(server, role):
    async def pinged(who, after):
        await server.restart(down_for=after)
        before = len(pings(server))
        await server.slash(who, "new", thread=True)
        return len(pings(server)) - before

    assert await pinged(server.ann, 0)
    assert not await pinged(server.bob, PING_GAP_S - 1)
    assert not await pinged(server.ann, 2)
    assert await pinged(server.bob, 0)
    assert await pinged(server.ann, HOST_PING_GAP_S)

    await server.forget(server.ann)
    assert str(server.ann.id) not in "".join(server.dump())
    assert not await pinged(server.ann, 0)


async def test_a_ping_that_failed_is_tried_again_within_its_limit(server, role, monkeypatch):
    monkeypatch.setattr("trackside.tables.runtime.outbox._FIRST_PAUSE_S", 0.001)
    server.fail_posts(status=503, times=1)
    await server.slash(server.ann, "new", thread=True)
    await server.finish_work()
    first, second = pings(server)
    assert first["nonce"] == second["nonce"]
    assert sum(role.mention in post.content for post in server.posts) == 1


async def test_a_refused_ping_holds_up_no_post_of_the_game(server, role):
    server.fail_posts(status=403, code=50013, times=None)
    await server.slash(server.ann, "new", thread=True)
    assert len(pings(server)) == 1
    assert not server.sql("SELECT * FROM outbox")


async def test_no_ping_lets_a_role_into_a_private_thread(server, role):
    server.channel = await private_thread(server, server.ann)
    assert "is open" in (await server.slash(server.ann, "new")).content
    assert not pings(server)


async def test_a_result_is_posted_once_with_a_link_and_pings_nobody(server, results):
    await server.begin(server.bob, server.cat)
    await server.end(server.bob)
    await finish_a_game(server)
    await server.restart()

    (post,), table = results.history(), await server.table()
    (winner,) = table.match.rules.result(table.state).winners
    assert post.content.startswith(f"🏁 {table.cast[winner]} won")
    assert post.content.endswith(f"/{server.channel.id}")
    assert server.attempts(results)[0]["allowed_mentions"] == {"parse": []}


@pytest.mark.parametrize("made_private", [False, True])
async def test_a_result_waits_for_a_closed_channel_and_is_judged_when_it_is_sent(
    server, results, made_private
):
    parent, server.channel = server.channel, await server.thread()
    await overwrite(server, results, server.guild.me, send_messages=False)
    await finish_a_game(server)
    assert await server.record()
    assert not results.history()

    await archive(server, server.channel)
    if made_private:
        await overwrite(server, parent, server.cat, view_channel=False)
    await server.restart()
    await overwrite(server, results, server.guild.me, send_messages=True)
    await server.wait(10)
    assert len(results.history()) == (not made_private)
    assert not server.sql("SELECT * FROM outbox")


async def test_a_private_channels_or_threads_result_is_not_posted(server, results):
    for place in (await private_thread(server, server.ann), channel_for(server, "x", server.ann)):
        server.channel = place
        await finish_a_game(server)
    assert not server.attempts(results)


async def test_results_are_posted_where_only_a_role_sees_any_channel(server):
    members = server.guild.create_role("members")
    server.ann = server.person("amy", roles=[members])
    results = channel_for(server, "results", members)
    await configure(server, results=results)
    server.channel = channel_for(server, "games", members)
    await finish_a_game(server)
    assert len(results.history()) == 1

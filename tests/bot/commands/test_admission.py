"""The options of `/new` that say who sits, invitations and `/kick`, as their users meet them."""

import discord
import pytest

from tests.support.clock import DAY
from tests.support.server import labels
from trackside.renderer.players import plain
from trackside.tables import venues

pytestmark = pytest.mark.quick


async def test_a_name_is_text_wherever_the_table_is_named(server):
    name = f"@everyone **x** <@{server.cat.id}>"
    await server.slash(server.ann, "new", name=name, thread=True, seats=2, rated=False)
    server.channel = server.channel.threads[-1]
    assert server.channel.name == f"{name} · Trans America: America"
    assert "It starts by itself with 1 more player." in server.last_post.content
    assert "it is not rated" in server.last_post.content
    shown = [server.last_post]
    await server.slash(server.bob, "join")
    shown += *server.posts, *server.dms(server.bob), await server.slash(server.bob, "games")
    assert len(shown) == 5
    for message in shown:
        assert plain(name) in message.content
        assert server.cat.mention not in message.content


async def test_nameless_threads_differ_and_a_refusal_leaves_none(server, monkeypatch):
    monkeypatch.setattr(venues, "MAX_OPEN_BY_ONE", 3)
    for options, words in [({"seats": 9}, "not 9"), ({"name": "\u3164"}, "would show")]:
        assert words in await server.refused(
            server.slash(server.ann, "new", thread=True, **options)
        )
    for _ in range(3):
        await server.slash(server.ann, "new", thread=True)
    assert "opened 3" in await server.refused(server.slash(server.ann, "new", thread=True))
    names = [thread.name for thread in server.channel.threads]
    assert len(names) == len(set(names)) == 3


async def test_an_invitation_is_a_question(server):
    ann, bob, cat, dan = server.ann, server.bob, server.cat, server.person("dan")
    await server.slash(ann, "new", private=True, seats=2)
    lobby = server.last_post
    assert "who are invited" in await server.refused(server.slash(dan, "join"))
    await server.invite(ann, lobby, bob, cat)
    _, to_bob, to_cat = server.posts
    assert (to_bob.raw_mentions, server.pings_of(bob), server.pings_of(cat)) == ([bob.id], 1, 1)
    assert await server.order() == [ann]

    await server.restart()
    assert "who are invited" in await server.refused(server.click(dan, to_bob, "Accept"))
    await server.click(cat, to_cat, "Decline")
    assert f"Invited: <@{bob.id}>\n-# Declined: <@{cat.id}>" in server.posts[0].content
    assert "nobody twice" in await server.refused(server.invite(ann, lobby, cat))
    assert not server.dms(bob)
    await server.click(bob, to_bob, "Accept")
    assert set(await server.order()) == {ann, bob}
    assert [labels(post) for post in server.posts] == [[], ["Play", "My hand", "Rules"]]
    assert not server.dms(cat)


async def test_nobody_is_invited_or_offered_a_seat_who_cannot_see_the_channel(server):
    ann, bob, cat = server.ann, server.bob, server.cat
    hidden = {cat: discord.PermissionOverwrite(view_channel=False)}
    server.channel = server.guild.create_text_channel("den", overwrites=hidden)
    await server.slash(ann, "new", private=True, seats=2)
    lobby = server.last_post
    assert "cannot see" in await server.refused(server.invite(ann, lobby, bob, cat))
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    assert "A bot" in await server.refused(server.invite(ann, lobby, robot))
    await server.slash(ann, "computer")
    assert "cannot see" in await server.refused(server.slash(ann, "replace", user=cat))


async def test_the_host_is_told_when_to_start_and_before_the_lobby_closes(server):
    await server.slash(server.ann, "new", play=False)
    assert f"Hosted by <@{server.ann.id}>" in server.last_post.content
    games = await server.slash(server.ann, "games")
    assert "you host it\nNobody has a seat yet" in games.content
    await server.wait(6 * DAY)
    assert f"closes <t:{round(server.clock.now() + DAY)}:R>" in server.last_post.content
    await server.click(server.ann, server.last_post, "Keep it open")
    await server.wait(2 * DAY)
    for who in (server.bob, server.cat):
        assert (len(server.posts), server.pings_of(server.ann)) == (1, 1)
        await server.slash(who, "join")
    assert server.pings_of(server.ann) == 2
    await server.click(server.ann, server.last_post, "Start")
    assert len(server.posts) == 2
    assert not server.dms(server.ann)
    games = await server.slash(server.ann, "games")
    assert ("Waiting for" in games.content, labels(games)) == (True, [])


async def test_a_table_does_not_start_by_itself_with_somebody_who_has_left(server):
    await server.slash(server.ann, "new", seats=3)
    await server.slash(server.bob, "join")
    server.guild.remove_member(server.bob)
    await server.slash(server.cat, "join")
    assert await server.order() == [server.ann, server.cat]


async def test_a_host_with_no_seat_who_has_left_holds_nobody_up(server):
    await server.slash(server.ann, "new", play=False)
    for who in (server.bob, server.cat):
        await server.slash(who, "join")
    server.guild.remove_member(server.ann)
    answer = await server.slash(server.bob, "end")
    assert answer.content == "The host left the server.\nClose this lobby?"


async def test_kicking(server):
    ann, bob = server.ann, server.bob
    await server.slash(ann, "new")
    await server.slash(bob, "join")
    assert "`/leave`" in await server.refused(server.slash(ann, "kick", user=ann))
    await server.slash(ann, "kick", user=bob)
    assert "bob" not in server.posts[0].content
    assert "for good" in await server.refused(server.click(bob, server.posts[0], "Join"))


async def test_a_practice_game_takes_a_name_and_seats_and_leaves_the_rest_out(server):
    dm = server.ann.user.dm_channel
    result = await server.ann.user.slash("new", name="Solo", seats=4, private=True, play=False)
    assert "are left out" in result.response.content
    lobby = next(each for each in dm.history() if "Start" in labels(each))
    assert "## Solo · " in lobby.content
    assert lobby.content.count("(easy)") == 3
    await server.click(server.ann, lobby, "Start")
    assert server.sql("SELECT status FROM tables") == [("playing",)]

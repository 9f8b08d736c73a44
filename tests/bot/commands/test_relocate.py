"""A game whose channel is deleted."""

import asyncio

import discord
import pytest

from tests.support.clock import DAY
from tests.support.server import labels
from trackside.bot.views.controls import Button, Click
from trackside.engine.refusal import Refusal
from trackside.tables.model.table import Caller

CARRY_ON = "Carry on game 1 here"


async def delete(server, instead="new home"):
    """The channel, and turns to another."""
    await server.bot.get_channel(server.channel.id).delete()
    await server.finish_work()
    server.channel = server.guild.create_text_channel(instead)


@pytest.fixture
async def stranded(server):
    await server.begin(server.ann, server.bob, map="america", pace="daily")
    await server.play("hub omaha")
    await delete(server)


@pytest.mark.usefixtures("stranded")
async def test_it_waits_for_any_time_and_goes_on_where_a_player_takes_it(server):
    ann, bob = server.ann, server.bob
    await server.wait(60 * DAY)
    await server.restart()
    assert all("`/resume` in a channel" in server.dms(who)[-1].content for who in (ann, bob))
    assert "Its channel was deleted" in (await server.slash(bob, "games")).content

    # The new channel has had a later game, which must not hide this one, even once it is over.
    offer, again = await server.slash(bob, "resume"), await server.slash(ann, "resume")
    await server.slash(ann, "new")
    assert "not begun" in await server.refused(server.slash(ann, "resume"))
    assert "has a game already" in await server.refused(server.click(ann, again, CARRY_ON))
    await server.slash(ann, "leave")
    again = await server.slash(ann, "resume")
    assert "everybody who can see it" in offer.content
    await server.click(bob, offer, CARRY_ON)
    assert "has a channel again" in await server.refused(server.click(ann, again, CARRY_ON))

    assert "has moved here" in server.last_post.content
    assert server.attempts()[-1]["allowed_mentions"]["users"] == [server.to_move()[0].id]
    assert f"/{server.channel.id}" in server.dms(ann)[-1].content
    await server.play("hub dallas")
    assert len(server.moves()) == 2
    assert "channel was deleted" in (await server.slash(ann, "log")).content
    await server.wait(DAY + 1)
    assert "ran out of time" in "".join(post.content for post in server.posts)
    await server.end(ann)
    assert "ended early" in (await server.slash(ann, "board")).content
    await server.slash(ann, "new")
    assert "Seats: 1" in (await server.slash(ann, "board")).content


@pytest.mark.usefixtures("stranded")
async def test_only_its_players_can_move_it_and_only_to_where_all_can_play(server):
    manager, ann, home = server.manager(), server.ann, server.channel

    async def forged(who, *click):
        post = await server.forge([Button("Forged", Click(*click))])
        return await server.refused(server.click(who, post, "Forged"))

    assert "no game" in await server.refused(server.slash(manager, "resume"))
    for action in ("carry", "abandon"):
        assert "no seat" in await forged(manager, action, 1, 0, "end")
    assert "Only the host" in await forged(server.bob, "abandon", 1, 0, "end")
    assert "no game" in await forged(ann, "carry", 99)

    elsewhere = server.env.create_guild("elsewhere")
    server.channel, abroad = elsewhere.create_text_channel("table"), elsewhere.add_member(ann.user)
    assert "no game" in await server.refused(server.slash(abroad, "resume"))
    assert "only in the server" in await forged(abroad, "carry", 1)

    no_files = {server.guild.me: discord.PermissionOverwrite(attach_files=False)}
    server.channel = server.guild.create_text_channel("no pictures", overwrites=no_files)
    offer = await server.slash(ann, "resume")
    assert "**Attach Files**" in await server.refused(server.click(ann, offer, CARRY_ON))

    no_bob = {server.bob: discord.PermissionOverwrite(view_channel=False)}
    server.channel = server.guild.create_text_channel("den", overwrites=no_bob)
    offer = await server.slash(ann, "resume")
    assert "**bob** cannot see" in await server.refused(server.click(ann, offer, CARRY_ON))

    server.guild.remove_member(server.bob)  # who must not keep it stranded for ever
    server.channel = home
    await server.click(ann, await server.slash(ann, "resume"), CARRY_ON)
    server.channel = server.guild.create_text_channel("third")
    assert "has a channel again" in await forged(ann, "carry", 1)


@pytest.mark.usefixtures("stranded")
@pytest.mark.parametrize("order", [("ann", "bob"), ("bob", "ann")])
async def test_every_player_can_be_rid_of_it_and_only_the_last_can_void_it(server, order):
    for name, deed, sure in zip(order, ("Resign", "End"), ("Resign", "End it"), strict=True):
        who = getattr(server, name)
        assert server.sql("SELECT 1 FROM tables WHERE status = 'playing' AND paused")
        games = await server.click(who, await server.slash(who, "games"), "Games without a channel")
        assert labels(games) == [CARRY_ON, f"{deed} game 1"]
        await server.click(who, await server.click(who, games, f"{deed} game 1"), sure)
        assert "no seat in any" in (await server.slash(who, "games")).content
    assert server.sql("SELECT status FROM tables") == [("ended",)]
    assert not server.sql("SELECT 1 FROM outbox")


async def test_who_left_meanwhile_is_told_in_the_new_channel_and_to_its_watchers(server):
    ann, bob, cat, dan = server.ann, server.bob, server.cat, server.person("dan")
    await server.begin(ann, bob, cat, map="america")
    await server.slash(dan, "watch")
    await delete(server)

    games = await server.click(bob, await server.slash(bob, "games"), "Games without a channel")
    await server.click(bob, await server.click(bob, games, "Resign game 1"), "Resign")
    await server.forget(ann)
    await server.click(cat, await server.slash(cat, "resume"), CARRY_ON)
    await server.finish_work()

    for message in (server.last_post, server.dms(dan)[-1]):
        assert "**bob** resigned" in message.content
        assert "**A former player** resigned" in message.content
        assert "**cat** is the host now" in message.content
        assert "**ann**" not in message.content


@pytest.mark.usefixtures("stranded")
async def test_a_slow_click_does_not_jam_the_channel_where_the_game_has_come_and_ended(server):
    ann = server.ann
    await server.click(ann, await server.slash(ann, "resume"), CARRY_ON)
    await server.end(ann)

    # Bob's click was let through while it was stranded, and has waited for Discord since.
    bob = Caller(server.guild.id, server.channel.id, server.bob.id, "bob")
    with pytest.raises(Refusal, match="is over"):
        async with asyncio.timeout(20):
            await server.bot.tables.move_here(1, bob)


async def test_a_lobby_just_closes(server):
    await server.slash(server.ann, "new")
    await delete(server)

    assert "no seat in any" in (await server.slash(server.ann, "games")).content
    assert not server.dms(server.ann)


async def test_a_post_that_finds_the_channel_gone_strands_the_game(server):
    await server.begin(server.ann, server.bob, map="america")
    attempts = len(server.attempts())
    server.fail_posts(status=404, code=10003)
    await server.play("hub omaha")

    assert len(server.attempts()) == attempts + 1
    assert "has been deleted" in server.dms(server.bob)[-1].content
    await server.slash(server.bob, "resume")  # Discord was wrong, and so the game goes on here
    await server.play("hub dallas")
    assert "(Dallas)" in server.last_post.content


async def test_a_dm_channel_that_is_gone_is_opened_again(server):
    server.sql("INSERT INTO dm_channels VALUES (?, 404)", server.ann.id)
    await server.begin(server.ann, server.bob, map="america")

    assert len(server.dms(server.ann)) == 1
    assert not (await server.table()).row.stranded

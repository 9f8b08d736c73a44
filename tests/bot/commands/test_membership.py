"""Somebody who has left the server holds nobody up, and a manager can pass on any seat."""

import pytest

from tests.support.clock import DAY, HOUR
from tests.support.server import labels
from trackside.tables.model.rows import Status


async def leave(server, who):
    server.guild.remove_member(who)
    await server.env.settle()


async def forfeits(server):
    return [(gone.name, gone.forfeit) for gone in (await server.table()).row.departures]


@pytest.mark.parametrize("how", ["board", "replace", "play", "Play", "new", "reminder"])
async def test_the_seat_of_a_player_who_has_left_is_freed(server, how):
    await server.begin(server.ann, server.bob, pace="daily")
    leaver, other = await server.order()
    await leave(server, leaver)
    options = {"replace": {"seat": leaver.name}, "play": {"move": "hub E9"}}.get(how, {})
    if how == "reminder":
        await server.wait(18 * HOUR)
        assert not server.reminders()
    elif how == "Play":
        await server.click(other, server.last_post, how)
    else:
        await server.slash(other, how, **options)

    assert f"**{leaver.name}** has left the server" in server.last_post.content
    assert (await server.order(), server.to_move()) == ([None, other], [other])
    assert len(server.moves()) == 1
    assert (await server.table()).row.host_id == other.id
    assert await forfeits(server) == [(leaver.name, True)]
    assert "left the server, and" in (await server.slash(other, "log")).content
    await server.click(server.cat, server.asking("Take the seat"), "Take the seat")
    assert await server.order() == [server.cat, other]


async def test_a_lobby_whose_host_has_left_can_be_started(server):
    await server.slash(server.ann, "new")
    for who in (server.bob, server.cat):
        await server.slash(who, "join")
    await leave(server, server.ann)
    assert "Ask **bob**" in (await server.slash(server.cat, "start")).content
    assert "**bob** is the host now" in server.last_post.content
    await server.slash(server.bob, "start")
    assert set(await server.order()) == {server.bob, server.cat}


async def test_nobody_who_has_left_is_dealt_a_hand(server):
    await server.slash(server.ann, "new")
    for who in (server.bob, server.cat):
        await server.slash(who, "join")
    await leave(server, server.cat)
    await server.slash(server.ann, "start")
    assert set(await server.order()) == {server.ann, server.bob}


async def test_a_lobby_that_everybody_has_left_makes_way(server):
    await server.slash(server.ann, "new")
    await leave(server, server.ann)
    assert "you are its host" in (await server.slash(server.bob, "new")).content


async def test_somebody_who_has_left_is_not_asked_to_agree(server):
    await server.begin(server.ann, server.bob)
    await leave(server, server.bob)
    await server.ask_to_end(server.ann)
    assert (await server.table()).row.status is Status.ENDED


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (404, 10004), (400, 0)])
async def test_only_discords_word_that_they_have_left_costs_a_seat(server, mover, status, code):
    path = f"/guilds/{server.guild.id}/members/{mover.id}"
    server.env.inject_error("GET", path, status=status, code=code, times=None)
    await server.slash(server.cat, "board")
    await server.wait(2 * DAY)
    assert mover in await server.order()
    assert len(server.reminders()) == 1


async def test_a_manager_passes_on_any_seat_at_once_and_in_public(server, mover):
    manager = server.manager()
    await server.slash(manager, "replace", seat=mover.name, user=server.cat)
    offer = server.last_post
    assert f"<@{manager.id}>, as a channel manager, offers the seat of" in offer.content

    await server.play_suggested()
    assert "channel manager" in await server.refused(server.click(mover, offer, "Withdraw"))
    assert "open already" in await server.refused(server.slash(mover, "replace"))
    await server.click(server.cat, offer, "Take the seat")
    assert (await server.order())[0] is server.cat
    assert await forfeits(server) == [(mover.name, False)]


async def test_a_manager_can_let_a_computer_play_meanwhile_and_withdraw(server, mover):
    manager = server.manager()
    await server.slash(manager, "replace", seat=mover.name)
    offer = server.last_post
    await server.click(manager, offer, "Let a computer play")
    assert len(server.moves()) == 1
    await server.click(manager, offer, "Withdraw")
    assert not any("Take the seat" in labels(post) for post in server.posts)


async def test_a_managers_stand_in_is_no_forfeit(server):
    manager = server.manager()
    await server.begin(server.ann, server.bob, points=1)
    await server.slash(manager, "replace", seat="bob")
    await server.click(manager, server.last_post, "Let a computer play")
    await server.play_to_the_end()
    assert "finished no game" in (await server.slash(server.bob, "stats")).embeds[0].description
    assert "finished no game" not in (await server.slash(server.ann, "stats")).embeds[0].description


async def test_leaving_is_noticed_after_the_only_reminder_and_with_reminders_off(server):
    await server.begin(server.ann, server.bob)
    leaver, other = await server.order()
    await server.slash(leaver, "settings", reminders=False)
    await server.wait(72 * HOUR)
    await leave(server, leaver)
    await server.wait(96 * HOUR)
    assert await server.order() == [None, other]

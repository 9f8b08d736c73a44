"""Resigning, replacing, pausing, threads and rematches."""

import discord
import pytest

from tests.support.clock import DAY, HOUR
from tests.support.server import deadline_in, labels


@pytest.mark.parametrize("game_map", ["america", "new-york"])
async def test_a_resigning_host_hands_the_seat_to_a_computer_and_the_role_on(server, game_map):
    await server.begin(server.ann, server.bob, map=game_map)
    while server.to_move() != [server.ann]:
        await server.play_easy()
    moves = len(server.moves())
    await server.resign(server.ann)

    assert "**ann** resigned" in server.last_post.content
    assert "**bob** is the host now" in server.last_post.content
    assert len(server.moves()) > moves
    assert server.to_move() == [server.bob]
    assert "no seat" in await server.refused(server.slash(server.ann, "hand"))
    assert "End the game" in labels(await server.slash(server.bob, "end"))


async def test_when_the_last_person_resigns_the_computers_finish_in_few_posts(server):
    await server.begin(server.ann, computers=1, points=1)
    posts = len(server.posts)
    await server.resign(server.ann)
    assert "🏆" in server.last_post.content
    assert len(server.posts) - posts <= 2


async def test_a_replacement_is_asked_and_gets_the_hand_the_turn_and_a_whole_clock(server):
    await server.begin(server.ann, server.bob, pace="daily")
    leaver, other = await server.order()
    hand = server.dms(leaver)[0].content.splitlines()[1:6]
    await server.slash(leaver, "notes", text="mine")
    await server.wait(20 * HOUR)
    await server.slash(leaver, "replace", user=server.cat)
    offer = server.last_post
    assert server.attempts()[-1]["allowed_mentions"]["users"] == [server.cat.id]
    assert "DMs" in offer.content
    assert server.dms(server.cat) == []
    stranger = server.person("dan")
    assert "somebody else" in await server.refused(server.click(stranger, offer, "Take the seat"))

    await server.restart()
    await server.click(server.cat, offer, "Take the seat")
    assert server.dms(server.cat)[0].content.splitlines()[1:6] == hand
    assert await server.order() == [server.cat, other]
    assert server.to_move() == [server.cat]
    assert deadline_in(server.last_post) == server.clock.now() + DAY
    assert "no note" in (await server.slash(server.cat, "notes")).content
    assert not any("Take the seat" in labels(post) for post in server.posts)


async def test_a_former_player_can_take_only_the_seat_whose_hand_they_know(server):
    await server.begin(server.ann, server.bob, server.cat)
    await server.slash(server.bob, "replace")
    own = server.last_post
    await server.resign(server.bob)
    await server.slash(server.cat, "replace")

    other = server.last_post
    assert "seen its hand" in await server.refused(server.click(server.bob, other, "Take the seat"))
    assert "seat already" in await server.refused(server.click(server.ann, other, "Take the seat"))
    await server.click(server.bob, own, "Take the seat")
    assert server.bob in await server.order()


async def test_a_vanished_host_is_passed_over_with_no_administrator(server):
    await server.begin(server.ann, server.bob)
    if server.to_move() == [server.bob]:
        await server.play_suggested()
    await server.wait(7 * DAY - HOUR)
    assert "7 days" in await server.refused(server.slash(server.bob, "replace", seat="ann"))
    await server.wait(HOUR)

    await server.slash(server.bob, "replace", seat="ANN")
    offer = server.last_post
    await server.click(server.bob, offer, "Let a computer play")
    assert server.to_move() == [server.bob]
    assert (await server.table()).row.host_id == server.bob.id
    offer = await server.copy_of(offer)
    await server.slash(server.ann, "resume")
    assert "no longer open" in await server.refused(
        server.click(server.cat, offer, "Take the seat")
    )


async def test_an_offer_of_an_absent_players_seat_lapses_when_they_move(server):
    await server.begin(server.ann, server.bob)
    late, other = await server.order()
    await server.wait(7 * DAY)
    seats = await other.autocomplete(server.channel, "replace", "seat", late.name)
    await server.slash(other, "replace", seat=seats[0]["name"])
    offer = await server.copy_of(server.last_post)
    await server.play_suggested()
    assert "no longer open" in await server.refused(
        server.click(server.cat, offer, "Take the seat")
    )


async def test_what_is_refused_of_an_offer(server):
    await server.begin(server.ann, server.bob)
    for options, words in [
        ({"user": server.bob}, "have a seat already"),
        ({"user": server.guild.add_member(server.env.create_user("robot", bot=True))}, "A bot"),
        ({"seat": "@everyone"}, "`red` for"),
    ]:
        assert words in await server.refused(server.slash(server.ann, "replace", **options))
    await server.slash(server.ann, "replace")
    offer = server.last_post
    assert "open already" in await server.refused(server.slash(server.ann, "replace"))
    for who in (server.bob, server.cat):
        for label in ("Withdraw", "Let a computer play"):
            await server.refused(server.click(who, offer, label))
    offer = await server.copy_of(offer)
    await server.slash(server.ann, "replace", user=server.cat)
    await server.click(server.ann, server.last_post, "Withdraw")
    await server.refused(server.click(server.cat, offer, "Take the seat"))


async def test_offers_and_rematches_cannot_be_used_to_pester(server):
    await server.begin(server.ann, server.bob)
    for _ in range(5):
        await server.slash(server.ann, "replace", user=server.cat)
        await server.click(server.ann, server.last_post, "Withdraw")
    assert server.pings_of(server.cat) == 3

    await server.end(server.ann)
    last, earlier = server.last_post, server.pings_of(server.bob)
    for _ in range(2):
        await server.click(server.ann, last, "Rematch")
        await server.slash(server.ann, "leave")
    assert server.pings_of(server.bob) == earlier + 1


async def test_a_pause_takes_the_tables_agreement_and_stops_moves_and_clocks(server):
    dan = server.person("dan")
    await server.begin(server.ann, server.bob, server.cat, dan, pace="daily")
    (mover,) = server.to_move()
    await server.slash(server.ann, "replace", user=(heir := server.person("eve")))
    await server.wait(4 * HOUR)
    await server.slash(server.bob, "pause")
    question = server.last_post
    await server.click(server.cat, question, "Agree")
    await server.click(dan, question, "Agree")
    assert not (await server.table()).row.paused
    assert "no seat" in await server.refused(server.click(heir, question, "Agree"))
    await server.click(server.ann, question, "Agree")

    assert "paused" in await server.refused(server.slash(mover, "play", move="hub A2"))
    await server.wait(2 * DAY)
    await server.restart()
    await server.click(dan, server.last_post, "Resume")
    assert (server.moves(), server.reminders(), server.to_move()) == ([], [], [mover])
    assert deadline_in(server.last_post) == server.clock.now() + 20 * HOUR


async def test_the_host_pauses_at_once_and_one_no_stops_anybody_else(server):
    await server.begin(server.ann, server.bob, server.cat)
    await server.slash(server.bob, "pause")
    await server.click(server.cat, server.last_post, "Decline")
    assert "said no" in await server.refused(server.slash(server.bob, "pause"))
    await server.slash(server.ann, "pause")
    assert "paused" in (await server.slash(server.cat, "board")).content


async def test_one_channel_hosts_many_games_in_threads(server):
    parent = server.channel
    await server.begin(server.ann, computers=1)
    for game_map in ("europe", "new-york"):
        answer = await server.slash(server.bob, "new", map=game_map, thread=True)
        assert parent.threads[-1].mention in answer.content
    assert [each.name for each in parent.threads] == [
        "Trans America: Europe · bob",
        "#2 · Tramways: New York · bob",
    ]
    await server.refused(server.slash(server.bob, "new", map="new-york", points=5, thread=True))
    assert len(parent.threads) == 2

    server.channel = parent.threads[1]
    assert "text channel" in await server.refused(server.slash(server.bob, "new", thread=True))
    await server.click(server.cat, server.last_post, "Join")
    await server.click(server.bob, server.last_post, "Start")
    await server.play_suggested()


@pytest.mark.parametrize("denied", ["create_public_threads", "send_messages_in_threads"])
async def test_a_thread_names_the_permission_that_the_bot_lacks(server, denied):
    overwrites = {server.guild.me: discord.PermissionOverwrite(**{denied: False})}
    server.channel = server.guild.create_text_channel("closed", overwrites=overwrites)
    refusal = await server.refused(server.slash(server.ann, "new", thread=True))
    assert denied.replace("_", " ") in refusal.lower()
    assert server.channel.threads == []


async def test_a_rematch_keeps_the_set_up_and_asks_the_other_people(server):
    options = {"map": "europe", "pace": "relaxed", "vexation": True}
    await server.begin(server.ann, server.bob, server.cat, computers=1, **options)
    before = (await server.table()).row
    await server.end(server.ann)
    last = server.last_post
    assert "Only a player" in await server.refused(
        server.click(server.person("dan"), last, "Rematch")
    )

    await server.restart()
    await server.click(server.bob, last, "Rematch")
    assert set(server.attempts()[-1]["allowed_mentions"]["users"]) == {server.ann.id, server.cat.id}
    assert await server.order() == [server.bob, None]
    assert "DMs" in server.last_post.content
    await server.click(server.ann, server.last_post, "Join the rematch")
    await server.click(server.cat, last, "Rematch")
    assert await server.order() == [server.bob, None, server.ann, server.cat]
    await server.slash(server.bob, "start")
    after = (await server.table()).row
    assert (after.map_source, after.options) == (before.map_source, before.options)
    assert after.pace == "relaxed"
    assert "has a game already" in await server.refused(server.click(server.ann, last, "Rematch"))

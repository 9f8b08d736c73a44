"""Playing away from the channel: from a turn's DM, a hand's DM and `/games`."""

import re

import discord
import pytest

from tests.support.server import labels
from tests.support.trans_america import EAST, WEST
from trackside.tables.model.table import Caller


@pytest.fixture
async def players(server, deal):
    deal(WEST, EAST)
    for who in (server.ann, server.bob):
        await server.slash(who, "settings", turn_dms=True)
    await server.begin(server.ann, server.bob, map="america")
    return await server.order()


async def shut_out(server, who):
    member = await server.bot.get_guild(server.guild.id).fetch_member(who.id)
    hidden = discord.PermissionOverwrite(view_channel=False)
    await server.bot.get_channel(server.channel.id).set_permissions(member, overwrite=hidden)
    await server.env.settle()


@pytest.mark.parametrize("options", [{"map": "europe", "points": 8}, {"map": "new-york"}], ids=str)
async def test_a_whole_game_from_dms_alone_with_a_restart(server, options):
    people = server.ann, server.bob
    for who in people:
        await who.user.slash("settings", turn_dms=True)
    await server.begin(*people, **options)
    answered, turns = set(), 0

    while unread := [(w, dm) for w in people for dm in server.dms(w) if dm.id not in answered]:
        who, message = unread[0]
        answered.add(message.id)
        while "Your turn" in message.content or "your turn again" in message.content:
            message = await server.click(who, message, "Play")
            if "Confirm" not in labels(message):  # the turn went on in a receipt, and is over
                break
            if (turns := turns + 1) == 15:
                await server.restart()
            message = await server.click(who, message, "Confirm")

    assert turns > 15
    assert "🏆" in server.last_post.content
    for who in people:
        result = server.dms(who)[-1]
        assert re.match(r"🏁 .* Won by", result.content)
        assert result.attachments
    assert "move 0 of" in (await server.click(who, result, "Replay")).content
    assert "Log of" in (await server.click(who, result, "Log")).content
    assert "over" in await server.refused(server.click(who, server.dms(who)[0], "Play"))


@pytest.mark.real_pictures
async def test_a_turns_dm_has_the_board_and_what_was_missed(server, players):
    first, second = players
    await server.play("hub E9", "hub I6")
    dm = server.dms(first)[-1]

    assert await dm.attachments[0].read() == await server.last_post.attachments[0].read()
    assert re.search(rf"Since your last turn.*\n.*{second.name}.* placed a hub at I6", dm.content)
    assert "E9" not in dm.content
    assert WEST[0] in (await server.click(first, dm, "My hand")).content
    assert "I6" in (await server.click(first, dm, "Board in words")).content


async def test_every_step_of_a_draft_and_a_plan_works_from_a_hands_dm(server, players):
    first, second = players
    plan = await server.click(second, server.dms(second)[0], "Play")
    plan = await server.click(second, plan, labels(plan)[0])
    assert "no plan" in (await server.click(second, plan, "Cancel the plan")).content

    draft = await server.click(first, server.dms(first)[0], "Play")
    assert f"/channels/{server.guild.id}/{server.channel.id}" in draft.content
    draft = await server.click(first, draft, "My own move")
    draft = await server.pick(first, draft, "by row", "Row M")
    draft = await server.pick(first, draft, "row M", "M7")
    await server.click(first, await server.click(first, draft, "Whole board"), "Confirm")
    assert server.moves() == ["hub M7"]


async def test_a_player_who_cannot_see_the_channel_gets_no_board_and_cannot_play(server, players):
    first, second = players
    draft = await server.click(first, dm := server.dms(first)[-1], "Play")
    await shut_out(server, first)
    await shut_out(server, second)

    for message, label in ((dm, "Play"), (dm, "My hand"), (dm, "Log"), (dm, "Board in words")):
        assert "no longer see" in await server.refused(server.click(first, message, label))
    assert "no longer see" in await server.refused(server.click(first, draft, "Confirm"))

    await server.tables.play(1, Caller(0, 0, first.id, first.name), "hub E9")
    await server.finish_work()
    told = server.dms(second)[-1]
    assert "Your turn" in told.content
    assert not told.attachments
    assert "E9" not in told.content


async def test_nor_are_they_told_what_stopped_their_plan(server, players):
    _, second = players
    await server.play("hub E9", "hub E7")
    await server.slash(second, "settings", turn_dms=False)
    await server.slash(second, "plan", move="E7-E8")
    await shut_out(server, second)
    dms = len(server.dms(second))
    await server.play("E9-E8 E8-E7")
    assert (len(server.moves()), len(server.dms(second))) == (3, dms)


async def test_nothing_is_played_while_discord_will_not_say_who_can_see(server, players):
    first, _ = players
    draft = await server.click(first, server.dms(first)[-1], "Play")
    server.env.inject_error("GET", "/guilds/*", status=500)
    assert "would not say" in await server.refused(server.click(first, draft, "Confirm"))


async def test_whoever_has_given_up_the_seat_cannot_play_from_old_dms(server, players):
    first, _ = players
    await server.slash(first, "replace")
    await server.click(server.cat, server.last_post, "Take the seat")
    for label in ("Play", "My hand"):
        refusal = await server.refused(server.click(first, server.dms(first)[1], label))
        assert "no seat in this game any more" in refusal


async def test_games_shows_each_table_and_next_game_goes_through_those_that_wait(server):
    ann, channels = server.ann, []
    for game_map, pace in (("america", "relaxed"), ("europe", "daily"), ("new-york", "live")):
        server.channel = server.guild.create_text_channel(game_map)
        channels.append(server.channel)
        await server.begin(ann, server.bob, map=game_map, pace=pace)
        while server.to_move() != [ann]:
            await server.play_easy()
    server.channel = server.guild.create_text_channel("elsewhere")

    listed = await server.slash(ann, "games")
    assert labels(listed) == ["Play 1", "Play 2", "Play 3"]
    assert re.search(r"Round 1: .*\*\* 13, .*\*\* 13 points", listed.content)
    assert listed.content.count("**bob**") == 3

    screen, visited = await server.click(ann, listed, "Play 3"), []
    while True:
        visited.append(int(re.search(r"/channels/\d+/(\d+)", screen.content)[1]))
        screen = await server.click(ann, screen, "Confirm")
        while "your turn again" in screen.content:
            screen = await server.confirm_first(ann, screen)
        if "Next game" not in labels(screen):
            break
        screen = await server.click(ann, screen, "Next game")
    assert visited == [channels[place].id for place in (0, 2, 1)]
    assert "Your turn" not in (await server.slash(ann, "games")).content


async def test_next_game_passes_over_a_table_that_cannot_be_seen(server):
    ann = server.ann
    await server.begin(ann, computers=1)
    await shut_out(server, ann)
    server.channel = server.guild.create_text_channel("open")
    await server.begin(ann, computers=1)
    receipt = await server.slash(ann, "play", move="hub E9")
    assert "No other game" in (await server.click(ann, receipt, "Next game")).content

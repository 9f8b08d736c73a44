"""`/show`, and the board in words."""

import discord
import pytest

from tests.support.clock import MINUTE
from tests.support.server import labels
from trackside.bot.commands import show


async def picture(message):
    return await message.attachments[0].read()


@pytest.mark.real_pictures
@pytest.mark.parametrize(
    ("game_map", "typed", "named"),
    [("america", "omaha and e7", "Omaha and E7"), ("new-york", "harlem", "Harlem")],
)
async def test_it_posts_the_board_plain_ringed_or_close_up(server, game_map, typed, named):
    await server.begin(server.ann, server.bob, map=game_map)
    board, shown = await picture(server.last_post), []
    for options in ({}, {"places": typed}, {"places": typed, "close_up": True}):
        await server.slash(server.cat, "show", **options)
        shown.append(await picture(server.last_post))

    assert server.last_post.content == f"👉 **cat** shows the board: {named}."
    assert shown[0] == board
    assert len(set(shown)) == 3
    assert "Play" in labels(server.boards()[0])
    await server.slash(
        (await server.order())[0], "plan", move="hub E9" if "7" in typed else "pick 1"
    )
    assert len(server.boards()) == 4


@pytest.mark.real_pictures
async def test_it_posts_a_step_of_a_replay_also_once_the_game_is_over(server, mover):
    await server.play("hub omaha", "hub dallas")
    await server.end(server.ann)
    step = await server.slash(server.cat, "replay", move=1)
    await server.click(server.cat, step, "Show the table")
    assert "after move 1" in server.last_post.content
    assert await picture(server.last_post) == await picture(step)

    await server.slash(server.cat, "show", move=1, places="Dallas")
    assert "after move 1: Dallas" in server.last_post.content
    assert await picture(server.last_post) != await picture(step)


async def test_bad_input_posts_nothing_and_does_not_count(server, mover):
    for options, words in [
        ({"places": "@everyone Atlantis"}, "⚠️"),
        ({"places": "Omahha"}, "Omaha"),
        ({"places": "E7, " * 99}, "at most"),
        ({"close_up": True}, "needs a place"),
        ({"move": 9}, "no move 9"),
    ]:
        assert words in await server.refused(server.slash(mover, "show", **options))
    assert "posted" in (await server.slash(mover, "show")).content


async def test_it_is_limited_for_a_user_and_for_a_channel(server, mover):
    for who in (server.ann, server.bob):
        for _ in range(show.MAX_BY_A_USER):
            assert "posted" in (await server.slash(who, "show")).content
        assert "You can show 3" in await server.refused(server.slash(who, "show"))
    assert "in 5 minutes" in await server.refused(server.slash(server.cat, "show"))
    await server.wait(show.PERIOD_MINUTES * MINUTE + 1)
    assert "posted" in (await server.slash(server.ann, "show")).content


async def test_it_does_not_post_for_somebody_who_may_not(server, mover):
    step = await server.slash(server.cat, "replay")
    member = await server.bot.get_guild(server.guild.id).fetch_member(server.cat.id)
    muted = discord.PermissionOverwrite(send_messages=False)
    await server.bot.get_channel(server.channel.id).set_permissions(member, overwrite=muted)
    await server.env.settle()
    assert "cannot post" in await server.refused(server.click(server.cat, step, "Show the table"))


async def test_the_last_of_the_places_is_completed(server, mover):
    found = await server.cat.autocomplete(server.channel, "show", "places", "E7, oma")
    assert found[0]["value"] == "E7, Omaha"


@pytest.mark.parametrize("game_map", ["america", "paris"])
async def test_the_board_in_words_has_no_picture_and_loses_no_line(server, game_map):
    await server.begin(server.ann, server.bob, server.cat, map=game_map)
    for _ in range(30):
        await server.play_easy()
    page = await server.slash(server.person("eve"), "board", text=True)
    read = page.content.splitlines()
    while "Next page" in labels(page):
        page = await server.click(server.people[max(server.people)], page, "Next page")
        read += page.content.splitlines()

    table = await server.table()
    words = table.match.presenter.in_words(table.public_view())
    assert {*filter(None, words.splitlines())} <= {*read}
    assert not page.attachments

"""`/stats`: its pages of ratings, and a player's finished games."""

import re

import pytest

from tests.support import clubs
from tests.support.server import labels
from trackside.bot.views.controls import Button, Click


def ranked(message):
    return re.findall(r"`\s?(\d+)\.` \*\*\d+\*\* (\w+)", message.embeds[0].description)


async def finish(server, *people, **options):
    await server.begin(*people, points=1, **options)
    await server.play_to_the_end()


async def games_of(server, who, asker=None):
    stats = await server.slash(asker or who, "stats", user=who)
    return await server.click(asker or who, stats, "Finished games")


async def test_the_ratings_page_past_the_top_ten_and_keep_ones_own_line(server):
    await finish(server, server.ann, server.bob)
    await server.slash(server.ann, "stats")
    for number in range(21):
        copy = "json_set(standing, '$.user_id', ?1, '$.name', 'p' || ?1, '$.skill[0]', 99 - ?1)"
        insert = f"INSERT INTO standings SELECT guild_id, game, ?1, {copy} FROM standings LIMIT 1"
        server.sql(insert, number + 1)

    first = await server.slash(server.ann, "stats")
    assert [name for _, name in ranked(first)] == [*(f"p{n}" for n in range(1, 11)), "ann"]
    assert labels(first) == ["Lower ratings", "Finished games"]
    second = await server.click(server.ann, first, "Lower ratings")
    assert ranked(second)[:10] == [(str(n), f"p{n}") for n in range(11, 21)]
    third = await server.click(server.ann, second, "Lower ratings")
    assert {name for _, name in ranked(third)} == {"p21", "ann", "bob"}
    assert labels(third) == ["Higher ratings", "Finished games"]
    assert ranked(await server.click(server.ann, third, "Higher ratings"))[0] == ("11", "p11")


async def test_finished_games_are_listed_the_latest_first_each_with_its_replay(server):
    for number in range(1, 7):
        await server.wait(60)
        await finish(server, server.ann, server.bob, name=f"Game {number}", rated=number != 6)
    table = await server.table()
    score = table.match.rules.result(table.state).scores[table.find_seat(server.ann.id)]
    await server.begin(server.ann, server.bob, name="Game 7")  # not over
    server.channel = server.guild.create_text_channel("lounge")

    page = await games_of(server, server.ann, server.cat)
    assert re.findall(r"Game (\d)", page.content) == list("65432")
    assert re.search(
        rf"Game 6.*\n.* of 2, with {score} points?\n.*friendly · with bob", page.content
    )
    page = await server.click(server.cat, page, "Earlier games")
    assert re.findall(r"Game (\d)", page.content) == ["1"]
    assert labels(page) == ["Replay 1", "Latest", "Ratings"]
    replay = await server.click(server.cat, page, "Replay 1")
    assert replay.id != page.id
    assert "Replay · move 1 of" in (await server.click(server.cat, replay, "Next")).content
    assert "ann" in (await server.click(server.cat, page, "Ratings")).embeds[0].description


async def test_a_game_that_was_given_up_is_listed_as_such(server):
    await server.begin(server.ann, server.bob, server.cat, points=1)
    await server.resign(server.cat)
    await server.play_to_the_end()
    assert "Gave up" in (await games_of(server, server.cat)).content
    assert "Finished games" not in labels(await server.slash(server.person("dan"), "stats"))


async def test_a_private_channels_game_is_listed_and_replayed_only_for_its_own(server):
    lounge, den = server.channel, clubs.channel_for(server, "den", server.ann, server.bob)
    server.channel = den
    await finish(server, server.ann, server.bob, name="Secret")
    server.channel = lounge

    hidden = await games_of(server, server.ann, server.cat)
    assert "Secret" not in hidden.content
    assert labels(hidden) == ["Ratings"]
    copy = await server.forge([Button("Replay 1", Click("recall", 1, text="0"))])
    await server.refused(server.click(server.cat, copy, "Replay 1"))
    await clubs.delete(server, den)
    own = await games_of(server, server.ann)
    assert "Replay · move 0" in (await server.click(server.ann, own, "Replay 1")).content


async def test_a_running_game_is_not_replayed_from_another_channel(server):
    await server.begin(server.ann, server.bob)
    table_id, server.channel = (await server.table()).row.id, server.guild.create_text_channel("b")
    forged = await server.forge([Button("Replay 1", Click("recall", table_id, text="0"))])
    await server.refused(server.click(server.cat, forged, "Replay 1"))


@pytest.mark.parametrize("text", ["", "ann", "9" * 19])
async def test_a_forged_player_is_refused(server, text):
    forged = await server.forge(
        [Button(each, Click(each, text=text)) for each in ("past", "ratings")]
    )
    for label in labels(forged):
        assert "not one that I know" in await server.refused(
            server.click(server.ann, forged, label)
        )

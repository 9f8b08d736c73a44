"""`/log`, `/replay`, `/watch` and `/stats`."""

from io import BytesIO

import discord
import pytest
from PIL import Image

from tests.support.server import labels
from trackside.tables.changes import watchers
from trackside.tables.model import ratings


async def whole_log(server, who):
    page = await server.slash(who, "log")
    pages = [page.content]
    while "Page" in page.content and "Page 1 of" not in page.content:
        page = await server.click(who, page, "Back")
        pages.insert(0, page.content)
    return "\n".join(pages)


def news(posts):
    """What the boards said had happened, without the opening, the scores and the pings."""
    lines = [line for post in posts if post.attachments for line in post.content.splitlines()]
    return [line for line in lines if "\u00a0**" in line and not line.startswith("-#")]


@pytest.mark.parametrize("game_map", ["america", "new-york"])
async def test_the_log_tells_what_the_posts_told(server, game_map):
    await server.begin(server.ann, server.bob, computers=1, map=game_map)
    for _ in range(26):
        await server.play_easy()
    log = await whole_log(server, server.cat)
    assert "Page 2" in log
    assert [line for line in log.splitlines() if line in news(server.posts)] == news(server.posts)


async def test_the_log_names_who_had_a_seat_at_the_time(server):
    await server.begin(server.ann, server.bob)
    first, _ = await server.order()
    await server.play("hub E9", "hub I6")
    await server.slash(first, "replace")
    await server.click(server.cat, server.last_post, "Take the seat")
    await server.play("E9-E8")

    told = (await server.slash(server.cat, "log")).content.replace("\u00a0", "").splitlines()
    assert told[2].startswith(f"🔴**{first.name}** placed")
    assert told[4:] == [
        f"🔁 🔴**cat** took over from 🔴**{first.name}**.",
        "🔴**cat** laid `E9-E8` near Omaha.",
    ]


async def test_a_game_that_cannot_be_played_again_still_has_its_log(server):
    await server.begin(server.ann, server.bob)
    await server.play("hub E9")
    server.sql("UPDATE tables SET rules_version = 99")
    assert "played `hub E9`" in (await server.slash(server.cat, "log")).content
    assert "`/log`" in await server.refused(server.slash(server.cat, "replay"))


@pytest.mark.parametrize("game_map", ["america", "new-york"])
@pytest.mark.real_pictures
async def test_a_replay_steps_through_the_boards_that_were_posted(server, game_map):
    await server.begin(server.ann, server.bob, map=game_map)
    boards = [await server.last_post.attachments[0].read()]
    for _ in range(3):
        await server.play_suggested()
        boards.append(await server.last_post.attachments[0].read())

    screen = await server.slash(server.cat, "replay")
    assert "Make a GIF" not in labels(screen)
    for label, move in [("Next", 1), ("Last", 3), ("Back", 2), ("First", 0)]:
        screen = await server.click(server.cat, screen, label)
        assert f"move {move} of 3" in screen.content
        assert await screen.attachments[0].read() == boards[move]
    assert "move 2 of" in (await server.slash(server.cat, "replay", move=2)).content
    assert "0 to 3" in await server.refused(server.slash(server.cat, "replay", move=4))


@pytest.mark.real_workers
async def test_a_finished_game_is_replayed_and_filmed_though_another_has_begun(server):
    await server.begin(server.ann, computers=1, points=1)
    await server.play_to_the_end()
    last, moves = server.last_post, len(server.moves())
    await server.begin(server.bob, computers=1, map="europe")

    screen = await server.click(server.cat, last, "Replay")
    assert "🏆" in (await server.click(server.cat, screen, "Last")).content
    (gif,) = (await server.click(server.cat, screen, "Make a GIF")).attachments
    assert gif.filename == "america-1.gif"
    assert Image.open(BytesIO(await gif.read())).n_frames == moves + 1


@pytest.mark.real_pictures
async def test_watchers_get_the_public_board_each_turn_or_each_round(server):
    dan = server.person("dan")
    await server.slash(server.ann, "new")
    await server.slash(server.cat, "watch")
    await server.slash(dan, "watch", every="round")
    await server.slash(server.ann, "computer")
    await server.slash(server.ann, "start")
    while "Round 2" not in server.last_post.content:
        await server.play_easy()
    await server.restart()
    await server.play_suggested()

    _, *boards = server.posts
    for post, dm in zip(boards, server.dms(server.cat), strict=True):
        for picture in post.attachments:
            assert await dm.attachments[0].read() == await picture.read()
        assert dm.attachments
        assert dm.content.splitlines()[0] == post.content.splitlines()[0]
    (report,) = server.dms(dan)
    assert "Round 1 is over" in report.content

    await server.cat.user.click(server.dms(server.cat)[-1], label="Stop watching")
    await server.end(server.ann)
    assert len(server.dms(server.cat)) == len(boards)
    assert "ended the game" in server.dms(dan)[-1].content


async def test_each_round_of_tramways_is_reported_once(server):
    await server.begin(server.ann, computers=1, map="new-york")
    await server.slash(server.cat, "watch", every="round")
    while "### Round 2" not in server.last_post.content:
        await server.play_easy()
    await server.play_suggested()
    assert len(server.dms(server.cat)) == 3  # on asking, and as two rounds began


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("loss", ["hidden", "left", "dms"])
async def test_a_watcher_who_can_no_longer_see_the_channel_gets_no_more(server, loss, in_thread):
    parent = server.channel
    if in_thread:
        server.channel = await server.thread()
    await server.begin(server.ann, server.bob)
    await server.slash(server.cat, "watch")
    assert len(server.dms(server.cat)) == 1
    if loss == "hidden":
        member = await server.bot.get_guild(server.guild.id).fetch_member(server.cat.id)
        await server.bot.get_channel(parent.id).set_permissions(member, view_channel=False)
    elif loss == "left":
        server.guild.remove_member(server.cat)
    else:
        server.fail_posts(server.cat.user.dm_channel, status=403, code=50007)
    await server.env.settle()
    await server.play_suggested()

    assert len(server.dms(server.cat)) == 1
    assert (await server.table()).row.watchers == ()


async def test_a_private_thread_is_watched_only_by_its_members(server):
    thread = await server.bot.get_channel(server.channel.id).create_thread(
        name="private", type=discord.ChannelType.private_thread
    )
    for who in (server.ann, server.cat):
        await thread.add_user(discord.Object(who.id))
    await server.env.settle()
    server.channel = server.channel.threads[-1]
    await server.begin(server.ann, computers=1)
    await server.slash(server.cat, "watch")
    await thread.remove_user(discord.Object(server.cat.id))
    await server.play_suggested()
    assert len(server.dms(server.cat)) == 1


async def test_watchers_are_limited(server, monkeypatch):
    monkeypatch.setattr(watchers, "MAX_WATCHERS", 1)
    await server.slash(server.ann, "new")
    await server.slash(server.cat, "watch")
    await server.slash(server.cat, "watch", every="round")
    assert "the most" in await server.refused(server.slash(server.bob, "watch"))
    await server.slash(server.cat, "watch", every="off")
    assert "by DM" in (await server.slash(server.bob, "watch")).content


async def test_stats_count_each_finished_game_once_in_its_own_server(server):
    assert "No game" in (await server.slash(server.cat, "stats")).content
    await server.begin(server.ann, server.bob, server.cat, points=1)
    await server.resign(server.cat)
    await server.play_to_the_end()
    table = await server.table()
    scores = table.match.rules.result(table.state).scores
    ranked = sorted((server.ann, server.bob), key=lambda who: -scores[table.find_seat(who.id)])
    assert len(set(scores)) == 3

    for _ in range(2):
        (embed,) = (await server.slash(server.ann, "stats", user=server.cat)).embeds
        results, _, ladder = embed.description.partition("**Ratings**")
        assert "**cat**: won 0 of 1 game, gave up 1." in results
        assert [line.split()[-4] for line in ladder.strip().splitlines()] == [
            *(who.name for who in ranked),
            "cat",
        ]
        await server.restart()
    elsewhere = server.env.create_guild("elsewhere")
    visitor = elsewhere.add_member(server.ann.user)
    answer = await visitor.slash(elsewhere.create_text_channel("there"), "stats")
    assert "No game" in answer.response.content


def test_ratings_find_the_stronger_player_and_ignore_games_against_computers():
    standings = {}
    for game in range(30):
        places = (1, 2, 3) if game % 3 else (2, 1, 3)
        finished = [ratings.Finish(user, "", place, 0) for user, place in enumerate(places)]
        standings = {s.user_id: s for s in ratings.after_game(standings, finished, 3)}
    assert sorted(standings, key=lambda user: -ratings.rating(standings[user])) == [0, 1, 2]
    assert (standings[0].played, standings[0].won) == (30, 20)

    (alone,) = ratings.after_game(standings, [ratings.Finish(2, "", 1, 9)], 4)
    assert (alone.skill, alone.won, alone.best_score) == (standings[2].skill, 1, 9)

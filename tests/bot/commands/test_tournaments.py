"""Tournaments as an organiser and the players meet them."""

import csv
import json
from collections import Counter
from dataclasses import replace
from io import StringIO
from itertools import permutations
from random import Random

import discord
import pytest
from simcord import UserHandle

from tests.support import toy_game
from tests.support.clock import DAY, MINUTE
from tests.support.server import labels
from tests.support.tournaments import recount, started, with_chance_results
from trackside.bot.views import tournaments as views
from trackside.games import GAMES
from trackside.games.catalog import Catalog
from trackside.tables.changes import tournaments
from trackside.tables.model.rows import ServerSettings
from trackside.tables.model.tournaments.rows import Entrant, Phase, TournamentNotice


@pytest.fixture(scope="module")
def catalog():
    return Catalog.load(games=(*GAMES, toy_game.GAME))


async def sign_up(server, *people, name="Cup", map="branch-line", **options):
    await server.slash(server.ann, "tournament create", name=name, map=map, **options)
    post = server.last_post
    for person in people:
        assert "DMs" in (await server.click(person, post, "Join")).content
    return post


async def begin(server, *people, **options):
    await sign_up(server, *people, **options)
    await server.slash(server.ann, "tournament start")
    await server.wait(MINUTE)


async def open_tables(server):
    ids = server.sql("SELECT id FROM tables WHERE status = 'playing' ORDER BY id")
    return [await server.tables.load(table_id) for (table_id,) in ids]


def thread_of(server, table, parent=None):
    threads = (parent or server.channel).threads
    return next(each for each in threads if each.id == table.row.channel_id)


async def play_out(server, table, moves=None):
    moves = list(moves or ())
    while (table := await server.tables.load(table.row.id)).row.waiting:
        seat = table.row.waiting[0]
        move = (
            moves.pop(0) if moves else table.match.rules.suggest(table.private_view(seat))[0].text
        )
        mover = server.people[table.row.seats[seat].user_id]
        await mover.slash(thread_of(server, table), "play", move=move)
        await server.finish_work()


def moves_to_a_shared_win(table):
    rules = table.match.rules
    for order in permutations(rules.board.points):
        end = toy_game.State(toy_game.Position(order), table.state.homes)
        if len(rules.result(end).winners) == 2:
            return order
    raise AssertionError("This deal allows no tie.")


def written(posts):
    """Without the notes that Discord itself posts of new threads."""
    return [post for post in posts if post.type is not discord.MessageType.thread_created]


async def exported(server):
    sheet = (await server.slash(server.bob, "tournament export")).attachments[0]
    return list(csv.DictReader(StringIO((await sheet.read()).decode("utf-8-sig"))))


async def test_seventeen_reach_a_champion_with_no_command_after_start(server, catalog):
    people = [server.person(f"player{n}") for n in range(17)]
    await begin(server, *people, rounds=4, seats=3)

    async def finish_round():
        for table in await open_tables(server):
            await play_out(server, table)
        await server.wait(MINUTE)

    # Round 1: a shared win, and a timeout.
    tied, *others, slow = await open_tables(server)
    assert [len(each.row.seats) for each in (tied, *others, slow)] == [3, 3, 3, 3, 3, 2]
    await play_out(server, tied, moves_to_a_shared_win(tied))
    for table in others:
        await play_out(server, table)
    await server.restart()
    await server.wait(DAY)
    assert "ran out of time" in "".join(each.content for each in thread_of(server, slow).history())
    await finish_round()

    # Round 2: a drop-out, and a deleted thread.
    first, second, *_ = await open_tables(server)
    leaver = server.people[first.row.users[0]]
    question = (await leaver.slash(thread_of(server, first), "tournament leave")).response
    await server.click(leaver, question, "Leave it")
    await server.bot.get_channel(second.row.channel_id).delete()
    await server.env.settle()
    await server.wait(MINUTE)
    moved = await server.tables.load(second.row.id)
    assert "has moved here" in thread_of(server, moved).last_message.content
    assert f"<#{moved.row.channel_id}>" in server.posts[0].content

    # Round 3 is opened across a restart, and somebody leaves the server in it.
    for table in await open_tables(server):
        await play_out(server, table)
    assert len(await open_tables(server)) == 1
    await server.restart(down_for=DAY)
    await server.wait(MINUTE)
    *others, _ = await open_tables(server)
    for table in others:
        await play_out(server, table)
    server.guild.remove_member(server.people[others[-1].row.users[0]])
    await finish_round()
    assert sum(len(each.row.seats) for each in await open_tables(server)) == 15
    await finish_round()

    expected = Counter()
    for thread in server.channel.threads:
        record = json.loads(await thread.last_message.attachments[-1].read())
        match, record = catalog.read_record(record)
        names = [leaver.name if name.endswith("(stand-in)") else name for name in record.names]
        forfeits = [n for n, name in enumerate(names) if name != record.names[n]]
        expected.update(dict(zip(names, recount(match, record, forfeits), strict=True)))
    rows = await exported(server)
    assert len(server.channel.threads) == 6 + 6 + 6 + 5
    assert {row["Player"]: float(row["Points"]) for row in rows} == dict(expected)
    assert [row["Round 1"] for row in rows].count("9") >= 2
    assert [row["Dropped out"] for row in rows] == [""] * 15 + ["left"] * 2
    standings, result = written(server.posts)
    for post in (standings, result):
        assert f"**{rows[0]['Player']}** is the champion" in post.content
    assert [server.people[each].name for each in result.raw_mentions] == [rows[0]["Player"]]


async def test_a_name_pings_nobody_and_each_player_is_called_once(server):
    await begin(server, server.bob, server.cat, name="@everyone **<@&1>", rounds=1)
    (table,) = await open_tables(server)
    thread = thread_of(server, table)
    assert thread.name == "@everyone **<@&1> · Round 1 · Table 1"
    pinged = [u for sent in server.attempts(thread) for u in sent["allowed_mentions"]["users"]]
    assert sorted(pinged) == [server.bob.id, server.cat.id]
    await play_out(server, table)
    for post in (*written(server.posts), *thread.history(), *server.dms(server.bob)):
        assert "@everyone" not in post.content
        assert not post.raw_role_mentions


async def test_what_cannot_be_created_is_refused(server):
    def create(who=server.ann, **options):
        return server.refused(server.slash(who, "tournament create", **{"name": "Cup"} | options))

    assert "Paris is for 3–5 players, not 6" in await create(map="paris", seats=6)
    assert "no option `points`" in await create(map="paris", points=3)
    assert "nothing to show" in await create(name="\u200b")
    assert "no tournament" in await server.refused(server.slash(server.ann, "tournament join"))
    in_thread = await server.ann.slash(await server.thread(), "tournament create", name="Cup")
    assert "needs a text channel" in in_thread.response.content

    channel = server.bot.get_channel(server.channel.id)
    for who, why in ((server.bob, "you need"), (server.bot.user, "I cannot open games")):
        member = await channel.guild.fetch_member(who.id)
        await channel.set_permissions(member, create_public_threads=False)
        await server.env.settle()
        assert why in await create(server.bob)


async def test_a_sign_up_that_discord_refuses_leaves_the_channel_free(server):
    server.fail_posts(status=400, code=200000)
    answer = await server.slash(server.ann, "tournament create", name="Cup")
    assert "No tournament was created" in answer.content
    post = await sign_up(server, server.bob)
    assert "has 1" in await server.refused(server.click(server.ann, post, "Start"))
    await server.click(server.bob, post, "Leave")
    assert "**Players: 0**" in server.last_post.content


async def test_the_organiser_hears_of_a_missing_permission_and_it_goes_on_when_mended(server):
    await sign_up(server, server.bob, server.cat)
    channel = server.bot.get_channel(server.channel.id)
    await channel.set_permissions(
        channel.guild.me, create_public_threads=False, send_messages=False
    )
    await server.env.settle()
    await server.slash(server.ann, "tournament start")
    await server.wait(DAY)
    (told,) = server.dms(server.ann)
    assert "**Send Messages**" in told.content
    assert "⚠️" in (await server.slash(server.bob, "tournament standings")).content

    await channel.set_permissions(channel.guild.me, create_public_threads=False)
    await server.env.settle()
    await server.wait(DAY)
    assert "**Create Public Threads**" in server.last_post.content
    assert server.pings_of(server.ann) == 1

    await channel.set_permissions(channel.guild.me, overwrite=None)
    await server.env.settle()
    assert "⚠️" not in (await server.slash(server.bob, "tournament standings")).content
    assert len(await open_tables(server)) == 1


async def test_a_crowd_that_joins_at_once_shares_edits_of_the_sign_up(server):
    await sign_up(server, *(server.person(f"player{n}") for n in range(25)))
    assert "Players: 25" not in server.last_post.content
    await server.wait(1)
    assert "Players: 25" in server.last_post.content


async def test_a_deleted_post_comes_again_and_a_deleted_channel_sends_the_results(server):
    await begin(server, server.bob, server.cat)
    await server.posts[0].delete()
    await play_out(server, (await open_tables(server))[0])
    await server.wait(MINUTE)
    assert sum("Full standings" in labels(post) for post in server.posts) == 1

    await server.bot.get_channel(server.channel.id).delete()
    await server.env.settle()
    await server.wait(MINUTE)
    (told,) = server.dms(server.ann)
    assert b'"bob"' in await told.attachments[0].read()
    assert not await open_tables(server)


@pytest.mark.parametrize("private", [False, True])
async def test_only_a_public_tournament_uses_the_servers_channels(server, private):
    games, results = (
        server.guild.create_forum_channel("games"),
        server.guild.create_text_channel("r"),
    )
    settings = ServerSettings(games_channel_id=games.id, results_channel_id=results.id)
    await server.tables._store.servers.save(server.guild.id, settings)
    if private:
        bot = UserHandle(server.env, server.env.backend.bot_user)
        seen = discord.PermissionOverwrite(view_channel=True)
        overwrites = dict.fromkeys((server.ann, server.bob, server.cat, bot), seen)
        overwrites[server.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
        server.channel = server.guild.create_text_channel("club", overwrites=overwrites)
    await begin(server, server.bob, server.cat, rounds=1)
    assert (len(server.channel.threads), len(games.threads)) == (private, not private)
    home, server.channel = server.channel, server.channel if private else games
    await play_out(server, (await open_tables(server))[0])
    assert "is over" in home.last_message.content
    assert sum("is over" in post.content for post in results.history()) == (not private)


async def test_an_earlier_tournaments_button_changes_nothing(server):
    old = await server.copy_of(await sign_up(server))
    await server.click(server.ann, await server.slash(server.ann, "tournament cancel"), "Cancel it")
    assert "was cancelled" in server.posts[0].content
    await sign_up(server)
    assert "earlier tournament" in await server.refused(server.click(server.bob, old, "Join"))


def test_every_message_fits_with_128_long_names(catalog):
    game_map, chance = catalog.find("america"), Random(1)
    names = tuple(Entrant(f"{'<' * 29}{n:03}", 10**18 + n) for n in range(128))
    cup = replace(started(game_map, 2, rounds=1, seats=2), name="<" * 32, entrants=names)
    paired = tournaments.next_round(cup, game_map.info, (), chance)
    for slot, table in paired.tables.items():
        paired = paired.with_table(slot, replace(table, channel_id=10**18))
    played = with_chance_results(paired, chance)
    over = tournaments.next_round(played, game_map.info, (), chance)
    for each in (replace(cup, phase=Phase.SIGN_UP), paired, over):
        assert len(views.post(each, game_map).text) <= 2000
    assert len(views.notice(over, TournamentNotice("finished"), None).text) <= 2000

    texts = {views.full_standings(played, page, None).text for page in range(30)}
    assert max(map(len, texts)) <= 2000
    assert sum(text.count(" · **") for text in texts) == 128

"""`/server`, and what its settings do to `/new`."""

from dataclasses import replace

import discord
import pytest

from tests.support.clubs import channel_for, configure, delete, overwrite, private_thread
from trackside.bot.commands import server as command
from trackside.tables.model.rows import ServerSettings


async def refusal(server, **options):
    await configure(server)
    return await server.refused(server.slash(server.admin, "server", **options))


async def test_each_setting_is_set_shown_and_cleared(server):
    at_first, guild = await configure(server), server.guild
    games, results = guild.create_forum_channel("games"), guild.create_text_channel("results")
    role = guild.create_role("players", mentionable=True)
    await configure(server, games=games, ping=role)
    await configure(server, results=results, pace="daily", tidy=False)
    await server.restart()
    expected = ServerSettings(games.id, role.id, results.id, "daily", False)
    shown = await configure(server)
    assert all(each in shown for each in (games.mention, role.mention, results.mention, "24 hours"))
    assert "⚠️" not in shown

    for name, field in command._FIELDS.items():
        assert await server.tables.servers.settings(guild.id) == expected
        shown = await configure(server, clear=name)
        expected = replace(expected, **{field: getattr(ServerSettings(), field)})
    assert shown == at_first

    await configure(server, games=games, tidy=False)
    assert await configure(server, clear="everything") == at_first
    assert not server.sql("SELECT * FROM servers")
    assert "both to set" in await refusal(server, pace="live", clear="pace")


async def test_only_who_may_manage_the_server_may_use_it_even_if_discord_offers_it(server):
    assert "server" not in server.ann.available_commands(server.channel)
    (offered,) = (each for each in await server.bot.tree.fetch_commands() if each.name == "server")
    server.guild.set_command_permissions(offered, {server.guild.default_role: True})
    for who in (server.ann, server.manager()):
        assert "Manage Server" in await server.refused(server.slash(who, "server", pace="live"))
    admin = server.manager("ada", "manage_guild")
    assert "10 minutes" in (await server.slash(admin, "server", pace="live")).content


async def test_a_setting_that_cannot_work_is_refused_with_what_to_mend(server):
    guild = server.guild
    closed, forum = guild.create_text_channel("closed"), guild.create_forum_channel("forum")
    await server.env.settle()
    for channel in (closed, forum):
        await overwrite(server, channel, guild.me, send_messages=False, create_public_threads=False)

    assert "**Create Public Threads**" in await refusal(server, games=closed, pace="live")
    assert "**Create Posts**" in await refusal(server, games=forum)
    assert "**Send Messages**" in await refusal(server, results=closed)
    assert "whole server" in await refusal(server, ping=guild.default_role)

    await overwrite(server, forum, guild.me, mention_everyone=False)
    assert "@mention" in await refusal(server, games=forum, ping=guild.create_role("quiet"))

    server.bot.get_channel(forum.id)._flags = 16  # simcord has no such flag
    assert "requires a tag" in await refusal(server, games=forum)


async def test_it_warns_that_a_hidden_games_channel_has_no_results_posted(server):
    games = channel_for(server, "games", server.ann)
    assert "I post no results" in await configure(server, games=games, results=server.channel)


@pytest.mark.parametrize("kind", ["create_text_channel", "create_forum_channel"])
async def test_new_opens_its_game_in_the_games_channel(server, kind):
    games = getattr(server.guild, kind)("games")
    await configure(server, games=games)
    await overwrite(server, games, server.ann, create_public_threads=False)

    answer = await server.slash(server.ann, "new")
    (thread,) = games.threads
    assert f"open in {thread.mention}" in answer.content
    assert not server.posts

    server.channel = thread
    await server.click(server.bob, server.last_post, "Join")
    assert "has a game already" in await server.refused(server.slash(server.cat, "new"))
    await server.slash(server.ann, "new", thread=True)
    assert len(games.threads) == 2

    await server.slash(server.ann, "start")
    await server.end(server.ann)
    await server.click(server.bob, server.asking("Rematch"), "Rematch")
    assert (await server.table()).row.rematch_of
    await server.slash(server.bob, "leave")
    await server.slash(server.cat, "new")
    assert (await server.table()).row.host_id == server.cat.id
    assert len(games.threads) == 2


async def test_a_private_channels_or_threads_game_stays_there(server):
    games = server.channel
    await configure(server, games=games)
    for place in (await private_thread(server, server.ann), channel_for(server, "x", server.ann)):
        server.channel = place
        assert "stays here" in (await server.slash(server.ann, "new")).content
        assert (await server.table()).row.channel_id == place.id
    assert len(games.threads) == 1


async def test_new_is_refused_if_the_caller_or_the_bot_is_kept_out_of_the_games_channel(server):
    games = channel_for(server, "games", server.ann)
    await configure(server, games=games)
    assert "cannot take part" in await server.refused(server.slash(server.bob, "new"))

    await overwrite(server, games, server.guild.me, view_channel=True, attach_files=False)
    assert "**Attach Files**" in await server.refused(server.slash(server.ann, "new"))
    assert "**Attach Files**" in await configure(server)
    assert not games.threads


async def test_a_thread_needs_the_callers_own_permission(server):
    denied = {server.ann: discord.PermissionOverwrite(create_public_threads=False)}
    server.channel = server.guild.create_text_channel("x", overwrites=denied)

    text = await server.refused(server.slash(server.ann, "new", thread=True))
    assert "You need the permission **Create Public Threads**" in text
    assert not server.channel.threads
    assert "open in" in (await server.slash(server.bob, "new", thread=True)).content


async def test_deleted_channels_and_roles_block_no_game(server):
    games, results = map(server.guild.create_text_channel, ("games", "results"))
    role = server.guild.create_role("players", mentionable=True)
    await configure(server, games=games, results=results, ping=role)
    for each in (games, results, role):
        await delete(server, each)

    await server.begin(server.ann, computers=1, points=1)
    await server.resign(server.ann)
    await server.finish_work()
    assert (await server.table()).row.status == "finished"
    assert not server.sql("SELECT * FROM outbox")
    assert (await configure(server, pace="live")).count("I cannot find") == 3


@pytest.mark.parametrize(("given", "pace"), [({}, "daily"), ({"pace": "none"}, "none")])
async def test_the_servers_pace_is_only_a_default(server, given, pace):
    await configure(server, pace="daily")
    await server.slash(server.ann, "new", **given)
    assert (await server.table()).row.pace == pace


async def test_with_tidying_off_old_boards_stay(server):
    await server.begin(server.ann, server.bob)
    await configure(server, tidy=False)
    await server.play("hub omaha", "hub dallas")
    await server.finish_work()
    assert len(server.boards()) == 3

    await configure(server, clear="tidy")
    for _ in range(2):
        await server.play_easy()
    await server.finish_work()
    assert len(server.boards()) == 4

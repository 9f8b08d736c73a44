"""`/settings`, `/games`, `/notes`, `/forget-me`, and the limits on users and servers."""

from pathlib import Path

import pytest

from tests.support.clock import DAY, HOUR
from trackside.bot.commands import rate_limit
from trackside.tables import venues


async def test_settings_are_kept_and_a_mistake_in_one_changes_none(server):
    (choice, *_) = await server.ann.autocomplete(server.channel, "settings", "timezone", "new y")
    await server.slash(server.ann, "settings", timezone=choice["name"], quiet_hours="10pm-7:30am")
    refusal = await server.refused(
        server.slash(server.ann, "settings", timezone="Berlni", turn_dms=True)
    )
    assert "Did you mean Berlin?" in refusal
    await server.restart()

    shown = (await server.ann.user.slash("settings")).response.content
    assert "`America/New_York`, where it is 07:00 now" in shown
    assert "22:00 to 07:30" in shown


@pytest.mark.parametrize("game_map", ["america", "new-york"])
async def test_a_preferred_colour_goes_to_one_of_those_who_want_it(server, game_map):
    for who in (server.ann, server.bob):
        await server.slash(who, "settings", colour="purple")
    await server.begin(server.ann, server.bob, map=game_map)
    first, second = await server.order()
    assert f"🟣\u00a0**{first.name}**, 🔵\u00a0**{second.name}**" in server.posts[1].content
    await server.end(server.ann)
    assert (await server.record())["colours"] == ["purple", "blue"]


async def test_games_lists_all_servers_with_the_most_pressing_first(server):
    home, ann = server.guild, server.ann
    await server.slash(ann, "new")
    lobby, server.channel = server.channel, home.create_text_channel("theirs")
    await server.begin(ann, server.bob, pace="live")
    if server.to_move() == [ann]:
        await server.play_suggested()
    theirs, server.channel = server.channel, home.create_text_channel("slow")
    await server.begin(ann, computers=1, pace="relaxed")
    slow, away = server.channel, server.env.create_guild("elsewhere")
    server.channel = soon = away.create_text_channel("soon")
    await server.begin(away.add_member(ann.user), computers=1, pace="daily")

    listed = (await ann.user.slash("games")).response.content.splitlines()[1:]
    assert [line.rpartition("/channels/")[2] for line in listed[2::3]] == [
        f"{away.id}/{soon.id}",
        *(f"{home.id}/{channel.id}" for channel in (slow, theirs, lobby)),
    ]
    assert f"**Your turn**, time runs out <t:{int(server.clock.now() + DAY)}:R>" in listed[0]
    assert "**bob**" in listed[6]
    assert "no seat" in (await server.cat.user.slash("games")).response.content


async def test_a_game_in_a_server_that_removed_the_bot_comes_last_and_has_no_deadline(server):
    home, away = server.channel, server.env.create_guild("elsewhere")
    server.channel = away.create_text_channel("lost")
    await server.begin(away.add_member(server.ann.user), computers=1, pace="live")
    server.channel = home
    await server.slash(server.ann, "new")
    await server.bot.get_guild(away.id).leave()
    await server.env.settle()

    _, lobby, _, _, lost, _, where = (await server.slash(server.ann, "games")).content.splitlines()
    assert "Not yet begun" in lobby
    assert lost == "**2.** 🚪 I cannot reach its server; it waits until I am back there"
    assert f"/channels/{away.id}/" in where


async def test_a_long_list_of_games_has_pages(server):
    for number in range(8):
        server.channel = server.guild.create_text_channel(f"table-{number}")
        await server.slash(server.ann, "new")
    first = await server.slash(server.ann, "games")
    assert first.content.count("/channels/") == 5
    assert (await server.click(server.ann, first, "More games (1/2)")).content.count("/chann") == 3


async def test_a_note_belongs_to_one_player_and_one_game_and_stays_text(server):
    note = "**go west** ``` @everyone <@1> '); DROP TABLE notes; -- שלום 🚂"
    await server.begin(server.ann, server.bob)
    await server.slash(server.ann, "notes", text=note)
    await server.restart()
    assert "1,000" in await server.refused(server.slash(server.ann, "notes", text="`" * 1001))
    shown = await server.slash(server.ann, "notes")
    assert shown.embeds[0].description.replace("\u200b", "") == f"```\n{note}\n```"
    assert shown.embeds[0].description.count("```") == 2
    assert "no note" in (await server.slash(server.bob, "notes")).content

    assert "no note" in (await server.click(server.ann, shown, "Erase it")).content
    await server.slash(server.ann, "notes", text="`" * 1000)
    await server.end(server.ann)
    await server.slash(server.ann, "new")
    assert "no note" in (await server.slash(server.ann, "notes")).content


async def test_a_forgotten_user_is_nowhere_in_the_files_and_the_games_are_whole(server):
    gone = server.person("Zebedee_Q")
    channels = {}

    def in_channel(name):
        server.channel = channels[name] = server.guild.create_text_channel(name)

    in_channel("finished")
    await server.begin(gone, server.ann, points=1)
    await server.play_to_the_end()
    record, last = await server.record(), server.last_post
    in_channel("replaced")
    await server.begin(gone, server.ann)
    await server.slash(gone, "replace")
    await server.click(server.cat, server.last_post, "Take the seat")
    in_channel("watched")
    await server.begin(server.ann, server.bob)
    await server.slash(gone, "watch")
    await server.slash(server.ann, "replace", user=gone)
    in_channel("left")
    await server.slash(gone, "new")
    await server.slash(gone, "leave")
    in_channel("lobby")
    await server.slash(gone, "new")
    await server.slash(server.bob, "join")
    in_channel("running")
    await server.begin(gone, server.ann, map="new-york", pace="daily")
    await server.slash(gone, "settings", timezone="Antananarivo")
    await server.slash(gone, "notes", text="xylophone")
    server.fail_posts(status=403, code=50013, times=10_000)
    await server.slash(gone, "vacation", days=3)
    await server.slash(gone, "pause")
    await server.slash(gone, "resume")
    traces = [str(gone.id).encode(), gone.id.to_bytes(8, "big"), b"Zebedee", b"xylo", b"Antanan"]
    assert all(trace in stored_bytes(server) for trace in traces)

    question = (await gone.user.slash("forget-me")).response
    assert "2 games" in question.content
    await gone.user.click(question, label="Forget me")
    assert [trace for trace in traces if trace in stored_bytes(server)] == []

    await server.wait(HOUR)
    assert (await server.table()).row.host_id == server.ann.id
    await server.slash(server.ann, "play", move=(await server.suggestions(server.ann))[0]["value"])
    server.channel = channels["lobby"]
    assert await server.order() == [server.bob]
    server.channel = channels["finished"]
    assert server.moves() == record["moves"]
    assert "A former player" in (await server.slash(server.ann, "log")).content
    assert (await server.click(server.ann, last, "Review")).attachments
    assert "ann · 1 game" in (await server.slash(server.ann, "stats")).embeds[0].description


def stored_bytes(server):
    return b"".join(file.read_bytes() for file in Path(server.database).parent.glob("*.db*"))


async def test_asking_to_be_forgotten_changes_nothing_until_it_is_confirmed(server):
    await server.begin(server.ann, server.bob, pace="daily")
    before = server.everything()
    await server.click(server.ann, await server.slash(server.ann, "forget-me"), "Keep my data")
    assert server.everything() == before


async def test_a_server_has_a_most_of_open_games(server, monkeypatch):
    monkeypatch.setattr(venues, "MAX_OPEN_TABLES", 1)
    await server.slash(server.ann, "new")
    assert "the most" in await server.refused(server.slash(server.bob, "new", thread=True))
    assert server.channel.threads == []
    await server.slash(server.ann, "leave")
    assert "is open" in (await server.slash(server.bob, "new")).content


async def test_a_flood_from_one_user_is_refused_and_ends(server, monkeypatch):
    monkeypatch.setattr(rate_limit, "MAX_REQUESTS", 2)
    await server.restart()
    await server.env.advance_time(1)  # simcord's clock begins at 0, which discord.py takes for none
    for _ in range(2):
        await server.slash(server.ann, "help")
    assert "in a minute" in await server.refused(server.slash(server.ann, "new"))
    assert "is open" in (await server.slash(server.bob, "new")).content
    await server.env.advance_time(61)
    assert "You have a seat" in (await server.slash(server.ann, "join")).content

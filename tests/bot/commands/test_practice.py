"""Practice games, in the bot's DM."""

import json

import pytest

from tests.support.host import easy_move
from tests.support.server import check_limits, labels, menu
from tests.support.trans_america import EAST, WEST
from trackside.bot.commands.practice import practice_button
from trackside.engine.plan import Outcome
from trackside.tables.changes import plans
from trackside.tables.model.hours import DAY
from trackside.tables.model.table import Caller


async def table_of(server, who):
    return await server.tables.venues.find(Caller(0, who.user.dm_channel.id, who.id, ""))


async def typed(who, command, **options):
    """The answer to a command in the DM."""
    answer = (await who.user.slash(command, **options)).response
    check_limits(answer)
    return answer


def latest(server, who):
    check_limits(message := server.dms(who)[-1])
    return message


async def begin(server, who, **options):
    await typed(who, "new", **options)
    await server.click(who, latest(server, who), "Start")


async def levels(server, who):
    return [seat.level for seat in (await table_of(server, who)).row.seats if seat.level]


async def play_easy(server, who):
    move = easy_move(await table_of(server, who), who.id)
    assert "You played" in (await typed(who, "play", move=move)).content


def close_dms(server, who, **fault):
    server.fail_posts(who.user.dm_channel, status=403, code=50007, **fault)


@pytest.mark.parametrize(("map_id", "computers"), [("america", 1), ("north-america", 4)])
async def test_the_button_starts_a_game_against_easy_in_the_dm(server, map_id, computers):
    offer = await server.forge([practice_button(map_id, "Practise")])
    answer = await server.click(server.ann, offer, "Practise")

    assert f"/@me/{server.ann.user.dm_channel.id}" in answer.content
    seats = (await table_of(server, server.ann)).row.seats
    assert [seat.level for seat in seats if not seat.user_id] == ["easy"] * computers
    assert "Play" in labels(server.dms(server.ann)[-1])
    assert server.posts == [offer]
    assert "practice game going" in await server.refused(
        server.click(server.ann, offer, "Practise")
    )


async def test_the_button_works_in_the_dm(server):
    offer = await server.forge([practice_button("america", "Practise")])
    copy = await server.copy_of(offer, server.ann.user.dm_channel)
    assert (await server.click(server.ann, copy, "Practise")).content.endswith("has begun.")


async def test_closed_dms_leave_nothing_behind(server):
    offer = await server.forge([practice_button("america", "Practise")])
    close_dms(server, server.ann)
    answer = await server.click(server.ann, offer, "Practise")

    assert "cannot send you DMs" in answer.content
    assert "`/new`" in answer.content
    for rows in ("tables", "seats", "outbox", "dm_channels"):
        assert not server.sql(f"SELECT * FROM {rows}")
    assert not server.bot.outbox.is_parked(server.ann.user.dm_channel.id)
    assert "has begun" in (await server.click(server.ann, offer, "Practise")).content


async def test_the_lobby_has_its_computers_and_menus_to_change_them(server):
    ann = server.ann
    assert "left them out" in (await typed(ann, "new", map="paris", pace="live")).content
    assert (await table_of(server, ann)).row.pace == "none"
    assert await levels(server, ann) == ["easy", "easy"]
    assert "Join" not in labels(latest(server, ann))
    assert [each["value"] for each in menu(latest(server, ann), "Number")["options"]] == [*"234"]

    await server.pick(ann, latest(server, ann), "Level", "Level: normal")
    await server.pick(ann, latest(server, ann), "Number", "3 computers")
    await typed(ann, "computer", level="hard")
    assert await levels(server, ann) == ["normal", "normal", "normal", "hard"]
    await server.pick(ann, latest(server, ann), "Number", "2 computers")
    assert await levels(server, ann) == ["normal", "normal"]
    assert len(server.dms(ann)) == 1


async def test_another_map_keeps_the_computers_and_options_that_it_allows(server):
    ann = server.ann

    async def change_to(title):
        maps = await server.click(ann, latest(server, ann), "Another game or map")
        await server.pick(ann, maps, "maps", title)

    await typed(ann, "new", points=5)
    await server.pick(ann, latest(server, ann), "Number", "5 computers")
    await server.pick(ann, latest(server, ann), "Level", "Level: hard")
    await change_to("Trans America: Europe")
    assert await levels(server, ann) == ["hard"] * 5
    assert "5 points" in latest(server, ann).content
    await change_to("Tramways: New York")
    assert await levels(server, ann) == ["hard"] * 3


async def test_a_new_lobby_replaces_a_lobby_but_never_a_game(server):
    ann = server.ann
    await typed(ann, "new")
    await server.refused(typed(ann, "new", map="atlantis"))
    maps = await server.click(ann, latest(server, ann), "Another game or map")
    await server.pick(ann, maps, "maps", "Trans America: Europe")

    closed, lobby = server.dms(ann)
    assert "closed" in closed.content
    assert "Europe" in lobby.content
    await typed(ann, "start")
    assert "`/end`" in await server.refused(typed(ann, "new"))
    await server.refused(
        server.pick(ann, await server.copy_of(lobby, ann.user.dm_channel), "Level", "Level: hard")
    )


@pytest.mark.parametrize("options", [{"map": "europe", "points": 3}, {"map": "new-york"}], ids=str)
async def test_a_whole_game_by_buttons_with_one_message_a_turn_and_a_restart(server, options):
    ann = server.ann
    await typed(ann, "settings", turn_dms=True)
    await begin(server, ann, **options)
    turns = 0
    while "Play" in labels(post := latest(server, ann)):
        assert not post.raw_mentions
        assert [each.id for each in server.dms(ann) if labels(each)] == [post.id]
        receipt = await server.confirm_first(ann, post)
        assert not labels(receipt)
        if (turns := turns + 1) == 3:
            await server.restart()

    assert turns > 3
    assert (
        sum("Your turn" in sent["content"] for sent in server.attempts(ann.user.dm_channel))
        == turns
    )
    assert "🏆" in post.content
    assert not any("Your game is over" in each.content for each in server.dms(ann))
    record = next(each for each in post.attachments if each.filename.endswith(".json"))
    assert json.loads(await record.read())["map"] == options["map"]
    assert "No game has been played" in (await server.slash(ann, "stats")).content
    assert not server.sql("SELECT * FROM standings")


@pytest.mark.real_pictures
async def test_a_turns_post_has_the_players_own_board(server):
    await begin(server, server.ann)
    post, hand = latest(server, server.ann), await typed(server.ann, "hand")
    assert await post.attachments[0].read() == await hand.attachments[0].read()
    assert len(server.dms(server.ann)) == 2  # the lobby's last line, and the post


async def test_typed_commands_play_the_game(server, deal):
    deal(WEST, EAST)
    ann = server.ann
    await begin(server, ann, map="america")
    suggested = await ann.user.autocomplete("play", "move", "hub")
    assert "You played" in (await typed(ann, "play", move=suggested[0]["value"])).content
    assert "placed a hub" in (await typed(ann, "log")).content
    assert "a practice game" in (await typed(ann, "board")).content
    assert "Show the table" not in labels(await typed(ann, "replay"))
    assert "saved" in (await typed(ann, "notes", text="go west")).content
    assert (await typed(ann, "undo")).content == "The move is taken back."
    assert "hub" in latest(server, ann).content.partition("Your turn")[2]

    await typed(ann, "plan", move="hub E9")
    assert "placed a hub at E9" in latest(server, ann).content


async def test_a_plan_that_stops_says_so_in_the_turns_post(server, monkeypatch):
    ann = server.ann
    await begin(server, ann, map="america")
    stop = Outcome((), stopped="It cannot go on.")
    outcomes = iter([Outcome(("E9-E8",), move="hub E9"), stop])
    planner = plans.planner_of(await table_of(server, ann))
    monkeypatch.setattr(type(planner), "follow", lambda *_: next(outcomes))
    await typed(ann, "plan", move="hub E9; E9-E8")

    assert [each.id for each in server.dms(ann) if "has stopped" in each.content] == [
        latest(server, ann).id
    ]
    assert "Your turn" in latest(server, ann).content


@pytest.mark.parametrize("command", ["end", "resign"])
async def test_ending_asks_nobody_else_and_leads_to_a_review_and_a_rematch(server, command):
    ann = server.ann
    await typed(ann, "new")
    await server.pick(ann, latest(server, ann), "Number", "2 computers")
    await typed(ann, "start")
    await play_easy(server, ann)
    await server.click(ann, await typed(ann, command), "End the game")
    last = latest(server, ann)

    assert "ended the game" in last.content
    assert "If you mean one in a server" in await server.refused(typed(ann, "hand"))
    assert (await server.click(ann, last, "Review")).attachments
    for _ in range(2):
        assert "press **Start**" in (await server.click(ann, last, "Rematch")).content
    assert await levels(server, ann) == ["easy", "easy"]
    assert "Log of" in (await server.click(ann, last, "Log")).content


@pytest.mark.real_pictures
async def test_a_gif(server):
    await begin(server, server.ann)
    await server.click(server.ann, await typed(server.ann, "end"), "End the game")
    gif = await server.click(server.ann, await typed(server.ann, "replay"), "Make a GIF")
    assert (await gif.attachments[0].read()).startswith(b"GIF")


async def test_only_commands_that_mean_something_there_are_in_the_dm(server):
    everywhere = set(server.ann.available_commands(server.channel))
    assert {name.split()[0] for name in everywhere - set(server.ann.user.available_commands())} == {
        *("join", "leave", "kick", "replace", "pause", "resume", "watch", "show", "stats"),
        *("tables", "tournament"),
    }
    assert "Maps" in (await typed(server.ann, "maps")).content
    await typed(server.ann, "new", map="paris")
    assert "Tramways" in (await typed(server.ann, "rules")).content.partition("\n")[0]


async def test_a_typed_command_without_a_practice_game_says_where_to_go(server):
    await server.begin(server.ann, server.bob)
    refusal = await server.refused(typed(server.ann, "play", move="hub E9"))
    assert "no practice game" in refusal
    assert "`/games`" in refusal
    assert await server.ann.user.autocomplete("play", "move", "hub") == []


async def test_a_servers_game_is_played_beside_it_and_told_apart(server):
    for who in (server.ann, server.bob):
        await typed(who, "settings", turn_dms=True)
    await server.begin(server.ann, server.bob)
    first, _ = await server.order()
    turn, link = latest(server, first), f"/{server.guild.id}/{server.channel.id}"
    await begin(server, first)
    practice = latest(server, first)

    assert "a practice game" in practice.content
    assert link in (await server.click(first, turn, "My hand")).content
    assert link not in (await server.click(first, practice, "My hand")).content
    assert "Next game" in labels(await server.confirm_first(first, practice))
    assert server.moves() == []

    receipt = await server.confirm_first(first, turn)
    assert link in receipt.content
    assert "Next game" not in labels(receipt)
    assert len(server.moves()) == 1
    await server.slash(first, "undo")
    await server.slash(server.manager(), "pause")
    refusal = await server.refused(server.click(first, turn, "Play"))
    assert f"{link} · Type commands for it there." in refusal


async def test_games_lists_it_last_and_plays_it_from_a_server(server):
    await begin(server, server.ann, map="europe")
    await server.begin(server.ann, computers=1)
    games = await server.slash(server.ann, "games")

    assert "**2.** 🎓 Practice" in games.content
    draft = await server.click(server.ann, games, "Play 2")
    assert "Europe, a practice game" in draft.content
    await server.click(server.ann, draft, "Confirm")
    assert "ann** placed a hub" in latest(server, server.ann).content


async def test_it_waits_for_ever_in_silence(server):
    await begin(server, server.ann)
    sent = len(server.attempts(server.ann.user.dm_channel))
    assert server.sql("SELECT due_at FROM tables") == [(None,)]
    await server.wait(30 * DAY)
    assert len(server.attempts(server.ann.user.dm_channel)) == sent
    await play_easy(server, server.ann)


async def test_posts_wait_while_dms_are_closed(server):
    ann = server.ann
    await begin(server, ann)
    before = latest(server, ann)
    close_dms(server, ann, times=3)
    await play_easy(server, ann)

    assert latest(server, ann).id == before.id
    assert "refused my last DM" in (await typed(ann, "board")).content
    await server.wait(DAY)
    assert "placed a hub" in latest(server, ann).content
    assert not server.sql("SELECT * FROM outbox")


async def test_a_dm_that_is_gone_ends_the_game(server):
    await begin(server, server.ann)
    server.fail_posts(server.ann.user.dm_channel, status=404, code=10003)
    await play_easy(server, server.ann)
    assert "no seat in any" in (await server.slash(server.ann, "games")).content


async def test_forgetting_deletes_the_users_practice_games_and_nobody_elses(server):
    ann, bob = server.ann, server.bob
    await begin(server, ann)
    await play_easy(server, ann)
    await server.click(ann, await typed(ann, "end"), "End the game")
    await server.click(ann, last := latest(server, ann), "Review")
    await server.click(ann, last, "Rematch")
    await typed(ann, "start")
    await play_easy(server, ann)
    await typed(ann, "undo")
    await typed(ann, "notes", text="mine")
    await play_easy(server, ann)
    await begin(server, bob)
    mention = f'["{ann.id}"]'  # so that his table seems to know her
    server.sql("UPDATE tables SET news = ? WHERE host_id = ?", mention, bob.id)
    await server.forget(ann)

    assert server.sql("SELECT host_id FROM tables") == [(bob.id,)]
    server.sql("UPDATE tables SET news = '[]'")
    await play_easy(server, bob)
    dump = "\n".join(server.dump())
    assert not any(str(each) in dump for each in (ann.id, ann.user.dm_channel.id, "'ann'"))
    assert server.sql("PRAGMA foreign_key_check") == []
    assert "no game that I know" in await server.refused(server.click(ann, last, "Log"))

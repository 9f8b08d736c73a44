"""Opening a table, and who may do what at it."""

import discord
import pytest

from tests.support.server import controls, labels

pytestmark = pytest.mark.quick


async def seated(server):
    return [seat.name for seat in (await server.table()).row.seats]


async def test_one_point_is_not_plural(server):
    await server.slash(server.ann, "new", points=1)
    assert "starts with 1 point. " in server.last_post.content


async def test_the_lobby_is_one_message_that_follows_its_seats(server):
    await server.slash(server.ann, "new", map="europe", points=5, box_rules=True)
    (lobby,) = server.posts
    assert "Trans America: Europe" in lobby.content
    assert "the most points win" in lobby.content
    assert "Everybody starts with 5 points. Hubs cannot share a junction" in lobby.content
    assert "coloured" not in lobby.content
    assert "It takes 1 more" in lobby.content

    await server.slash(server.bob, "join")
    assert await server.click(server.cat, lobby, "Join") is None
    await server.click(server.bob, lobby, "Add easy computer")
    await server.slash(server.bob, "leave")

    lobby, _can_start = server.posts
    assert "👤 ann · host\n👤 cat\n🤖 Rocket (easy) · computer" in lobby.content
    assert len(lobby.attachments) == 1

    await server.click(server.cat, lobby, "Remove computer")
    assert await seated(server) == ["ann", "cat"]
    assert "Remove computer" not in labels(server.posts[0])


async def test_starting_takes_the_buttons_and_the_empty_board_off_the_lobby(server):
    await server.begin(server.ann, server.bob)
    lobby, board = server.posts

    assert "has begun" in lobby.content
    assert not lobby.components
    assert not lobby.attachments
    assert labels(board) == ["Play", "My hand", "Rules"]


async def test_every_command_says_when_there_is_no_game(server):
    for name in ("join", "leave", "computer", "start", "hand", "board", "end"):
        assert "`/new`" in await server.refused(server.slash(server.ann, name))
    assert "`/new`" in await server.refused(server.slash(server.ann, "play", move="hub E9"))
    assert await server.suggestions(server.ann) == []


async def test_what_is_refused_in_a_lobby(server):
    ann, bob, cat = server.ann, server.bob, server.cat
    await server.slash(ann, "new")
    assert "the table has 1" in await server.refused(server.slash(ann, "start"))
    await server.slash(bob, "join")

    for who, command, words in [
        (bob, "join", "You have a seat already"),
        (bob, "start", "Only the host or a channel manager may start"),
        (bob, "end", "Only the host or a channel manager may end"),
        (bob, "hand", "has not begun"),
        (cat, "leave", "no seat"),
        (cat, "computer", "no seat"),
        (cat, "start", "Ask **ann**"),
        (cat, "new", "has a game already"),
    ]:
        assert words in await server.refused(server.slash(who, command))
    assert "has not begun" in await server.refused(server.slash(ann, "play", move="hub E9"))
    assert "Only the host" in await server.refused(server.click(bob, server.last_post, "Start"))


async def test_what_is_refused_once_the_game_has_begun(server):
    ann, bob, cat = server.ann, server.bob, server.cat
    await server.begin(ann, bob)

    for who, command, words in [
        (cat, "join", "has begun"),
        (cat, "leave", "no seat"),
        (cat, "hand", "no seat"),
        (cat, "end", "Only the host"),
        (cat, "new", "has a game already"),
        (bob, "end", "Only the host"),
        (bob, "leave", "`/resign` hands your seat"),
        (ann, "computer", "only in the lobby"),
        (ann, "start", "has begun"),
    ]:
        assert words in await server.refused(server.slash(who, command))
    for button in ("Play", "My hand"):
        assert "no seat" in await server.refused(server.click(cat, server.last_post, button))


async def test_a_full_table_takes_nobody_else(server):
    await server.slash(server.ann, "new")
    most = (await server.table()).map.info.max_players
    for _ in range(most - 1):
        await server.slash(server.ann, "computer")

    assert len(set(await seated(server))) == most
    assert "remove a computer" in await server.refused(server.slash(server.bob, "join"))
    assert "full" in await server.refused(server.slash(server.ann, "computer"))
    adding = [each for each in controls(server.last_post) if each["label"].startswith("Add")]
    assert {each["disabled"] for each in adding} == {True}


async def test_a_leaving_host_hands_over_and_the_last_person_closes_the_lobby(server):
    await server.slash(server.ann, "new")
    await server.slash(server.ann, "computer")
    await server.slash(server.bob, "join")
    await server.slash(server.ann, "leave")
    assert "bob · host" in server.posts[0].content
    assert "Ask **bob**" in await server.refused(server.slash(server.ann, "start"))

    await server.slash(server.bob, "leave")
    assert "closed" in server.last_post.content
    assert "is over" in await server.refused(server.slash(server.cat, "join"))
    await server.slash(server.cat, "new")
    assert await seated(server) == ["cat"]


@pytest.mark.parametrize("permission", ["manage_channels", "administrator"])
async def test_a_channel_manager_runs_a_table_without_a_seat(server, permission):
    manager = server.manager(permission=permission)
    await server.slash(server.ann, "new")
    await server.slash(manager, "computer")
    await server.slash(manager, "start")
    assert server.to_move() == [server.ann]
    assert "no seat" in await server.refused(server.slash(manager, "hand"))
    assert "no seat" in await server.refused(server.slash(manager, "play", move="hub E9"))

    await server.end(manager)
    assert "**max** ended the game" in server.last_post.content


async def test_managing_threads_counts_only_in_a_thread(server):
    manager = server.manager(permission="manage_threads")
    await server.slash(server.ann, "new")
    assert "Only the host" in await server.refused(server.slash(manager, "end"))

    server.channel = await server.thread()
    await server.slash(server.ann, "new")
    assert (await server.slash(manager, "end")).content == "Close this lobby?"


async def test_ending_asks_first(server):
    await server.begin(server.ann, server.bob)
    await server.play("hub omaha")
    before = server.everything()
    question = await server.slash(server.ann, "end")
    assert "shows every hand" in question.content
    assert not (await server.click(server.ann, question, "Keep playing")).components
    assert server.everything() == before

    question = await server.slash(server.ann, "end")
    await server.play("hub dallas")
    await server.click(server.ann, question, "End the game")
    await server.click(server.bob, server.last_post, "Agree")
    assert "Nobody wins" in server.last_post.content
    assert (await server.record())["moves"] == ["hub E9", "hub K10"]
    assert "is over" in await server.refused(server.slash(server.ann, "play", move="E9-E8"))
    assert "ended early" in (await server.slash(server.cat, "board")).content


async def test_agreeing_to_close_a_lobby_does_not_end_the_game_that_began_since(server):
    await server.slash(server.ann, "new")
    await server.slash(server.bob, "join")
    question = await server.slash(server.ann, "end")
    await server.slash(server.ann, "start")

    closing = server.click(server.ann, question, "Close the lobby")
    assert "has begun since" in await server.refused(closing)


async def test_a_button_of_an_earlier_game_does_not_touch_the_next(server):
    await server.begin(server.ann, server.bob)
    old_board = await server.copy_of(server.last_post)
    spare_question = await server.slash(server.ann, "end")
    await server.end(server.ann)
    await server.begin(server.ann, server.bob)

    for message, button in ((old_board, "Play"), (spare_question, "End the game")):
        assert "earlier game" in await server.refused(server.click(server.ann, message, button))


async def test_a_channel_and_its_thread_each_hold_a_game(server):
    channel = server.channel
    await server.begin(server.ann, server.bob, map="america")
    posts = len(server.posts)

    server.channel = await server.thread()
    await server.begin(server.bob, server.cat, map="europe")
    await server.play("hub wien")
    assert "(Wien)" in server.last_post.content
    assert "has a game already" in await server.refused(server.slash(server.ann, "new"))

    server.channel = channel
    assert not any(post.attachments for post in server.posts[posts:])
    await server.play("hub omaha")


@pytest.mark.parametrize(
    ("denied", "in_thread", "named"),
    [
        (["attach_files"], False, "**Attach Files**."),
        (["send_messages", "attach_files"], False, "**Send Messages** and **Attach Files**."),
        (["view_channel"], False, "**View Channel**"),
        (["send_messages_in_threads"], True, "**Send Messages in Threads**"),
    ],
)
async def test_new_names_the_permission_that_the_bot_lacks(server, denied, in_thread, named):
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(denied, False))
    server.channel = server.guild.create_text_channel("x", overwrites={server.guild.me: overwrite})
    if in_thread:
        server.channel = await server.thread()

    assert f"permission {named}" in await server.refused(server.slash(server.ann, "new"))


async def test_an_unknown_map_opens_nothing(server):
    text = await server.refused(server.slash(server.ann, "new", map="eurpoe"))
    assert "Did you mean europe?" in text


async def test_a_click_on_a_private_copy_of_the_lobby_is_answered(server):
    await server.slash(server.ann, "new")
    copy = await server.slash(server.bob, "board")

    assert "You have a seat" in (await server.click(server.bob, copy, "Join")).content
    assert "👤 bob" in server.posts[0].content

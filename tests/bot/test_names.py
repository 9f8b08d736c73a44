"""Names: nicknames that change, namesakes, and letters that the font lacks."""

import pytest

from trackside.renderer.players import players_of


async def test_a_new_nickname_reaches_the_lobby_the_game_and_the_ratings(server):
    await server.slash(server.ann, "new", points=1)
    await server.slash(server.bob, "join")
    await server.rename(server.bob, "Robert")
    await server.slash(server.bob, "help")
    assert "Robert" in server.asking("Join").content

    await server.slash(server.ann, "start")
    await server.rename(server.bob, "Bobby")
    await server.play_to_the_end()
    assert "**Bobby**" in server.last_post.content
    assert "Robert" not in (await server.slash(server.cat, "log")).content

    for nick in ("Before counting", "After counting"):
        await server.rename(server.bob, nick)
        await server.slash(server.bob, "games")
        assert nick in (await server.slash(server.cat, "stats")).embeds[0].description


async def test_a_nickname_holds_only_in_its_own_server(server):
    await server.begin(server.ann, server.bob)
    elsewhere = server.env.create_guild("elsewhere")
    visitor = elsewhere.add_member(server.bob.user, nick="Stranger")
    await visitor.slash(elsewhere.create_text_channel("there"), "games")
    assert set((await server.table()).names) == {"ann", "bob"}


async def test_an_old_nickname_is_erased_from_posts_that_are_held_up(server):
    sam = server.person("sam", nick="Oldname")
    await server.begin(sam, server.bob)
    if server.to_move() != [sam]:
        await server.play_suggested()
    server.fail_posts(status=403, code=50013, times=None)
    await server.slash(sam, "play", move="hub A2")
    assert "hub_placed" in str(server.sql("SELECT letter FROM outbox"))
    await server.rename(sam, "Newname")
    await server.forget(sam)
    assert not any(name in str(server.everything()[0]) for name in ("Oldname", "Newname"))


@pytest.mark.parametrize("leaver", [0, 1])
async def test_forgetting_one_sam_leaves_the_other_alone(server, leaver):
    sams = [server.person(name, nick="Sam") for name in ("sam1", "sam2")]
    await server.begin(*sams, server.ann)
    table = await server.table()
    gone, stays = (table.cast[table.find_seat(sams[n].id)] for n in (leaver, 1 - leaver))
    await server.forget(sams[leaver])

    post = server.last_post.content
    assert str(stays) in post
    assert str(gone) not in post
    assert "**A former player** resigned" in post
    assert post.count("A former player") == 1


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("田中ゆき", "yuki.t"),
        ("田中 Y", "yuki.t"),
        ("محمد", "yuki.t"),
        ("🚂🚂", "yuki.t"),
        ("Zoë 🚂", "Zoë"),
        ("Юки", "Юки"),
    ],
)
@pytest.mark.real_pictures
async def test_where_the_font_lacks_letters_of_a_name_the_username_is_drawn(server, name, drawn):
    yuki = server.person("yuki.t", nick=name)
    await server.begin(yuki, server.bob)
    table = await server.table()
    player = table.match.cast[table.find_seat(yuki.id)]
    assert (player.name, player.drawn_name) == (name, drawn)
    assert ("yuki.t" in str(server.everything()[0])) == (drawn == "yuki.t")

    board = await server.last_post.attachments[0].read()
    await server.forget(yuki)
    assert "yuki.t" not in str(server.everything()[0])
    assert board != await server.last_post.attachments[0].read()


@pytest.mark.real_pictures
async def test_a_replay_draws_the_username_of_one_who_has_left(server):
    yuki = server.person("yuki.t", nick="田中ゆき")
    await server.begin(yuki, server.bob)
    board = await server.last_post.attachments[0].read()
    await server.resign(yuki)
    assert await (await server.slash(server.cat, "replay")).attachments[0].read() == board


def test_one_who_goes_by_their_colour_has_its_initial():
    red, green = players_of(("Greg", "田中ゆき"), ("red", "green"))
    assert (green.drawn_name, green.letter) == ("Green", "G")
    assert red.letter != "G"

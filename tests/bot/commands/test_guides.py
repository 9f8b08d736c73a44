"""`/help`, `/rules`, `/maps`, `/board` and `/hand`."""

import re

import pytest

from tests.support.server import labels, menu
from trackside.bot.views import guides


async def test_help_names_every_command_and_no_other(server):
    text = (await server.slash(server.cat, "help")).content
    commands = set(server.manager(permission="manage_guild").available_commands(server.channel))
    assert set(re.findall(r"`/([\w-]+)", text)) | {"help"} == {c.split()[0] for c in commands}


async def test_the_bot_asks_for_no_privileged_intent(server):
    assert [name for name, on in server.bot.intents if on] == ["guilds"]


async def test_every_page_of_every_games_rules_arrives_whole(server):
    for game in server.catalog.games:
        game_map = next(each for each in server.catalog.maps if each.game is game)
        page = await server.slash(server.cat, "rules", map=game_map.info.id)
        assert game.topics[0].text in page.content
        for topic in game.topics:
            page = await server.pick(server.cat, page, "topics", topic.title)
            assert page.content == f"## {game.title}: {topic.title}\n{topic.text}"


async def test_the_rules_button_answers_in_private_and_leaves_the_lobby_alone(server):
    assert menu(await server.slash(server.cat, "rules"), "topics")
    await server.slash(server.ann, "new", map="europe")
    before = server.everything()

    page = await server.click(server.cat, server.last_post, "Rules")
    assert page.content.startswith("## Trans America")
    assert server.everything() == before


@pytest.mark.real_pictures
async def test_maps_shows_each_with_its_picture_its_players_and_what_is_special(
    server, monkeypatch
):
    a_page = min(guides._MAPS_A_PAGE, len(server.catalog.maps) - 1)  # so that a page is turned
    monkeypatch.setattr(guides, "_MAPS_A_PAGE", a_page)
    page, shown = await server.slash(server.cat, "maps"), []
    for number, each in enumerate(server.catalog.maps):
        if number % a_page:
            page = await server.pick(server.cat, page, "another map", each.info.name)
        elif number:
            page = await server.click(server.cat, page, "More maps")
        assert sum(map(len, page.embeds)) <= 6000
        assert len(page.embeds) == len(server.catalog.maps[number - number % a_page :][:a_page])
        (picture,) = page.attachments  # just one, as drawing them all at once takes too long
        shown.append((page.embeds[-1], picture.filename, await picture.read()))

    for (embed, filename, png), each in zip(shown, server.catalog.maps, strict=True):
        info = each.info
        assert embed.title == f"{info.name} · {each.game.title} · {info.seats}"
        assert info.about in embed.description.replace("\u200b", "").replace("\\", "")
        assert f"`/new map:{info.id}`" in embed.description
        assert filename in embed.image.url
        assert png == each.picture().png


async def test_new_autocompletes_maps_and_takes_a_label_for_its_value(server):
    async def offered(typed):
        return await server.ann.autocomplete(server.channel, "new", "map", typed)

    assert [c["value"] for c in await offered("")] == [m.info.id for m in server.catalog.maps]
    assert await offered("atlantis") == []
    (europe,) = await offered(" EUR")
    await server.slash(server.ann, "new", map=europe["name"])
    assert (await server.table()).map.info.id == "europe"


@pytest.mark.real_pictures
async def test_board_shows_anybody_the_latest_picture(server):
    await server.begin(server.ann, server.bob, map="america")
    await server.play("hub omaha")
    board = await server.slash(server.cat, "board")

    assert f"To move: 🔵\u00a0**{server.to_move()[0].name}**" in board.content
    assert await board.attachments[0].read() == await server.last_post.attachments[0].read()


async def test_a_hand_offers_play(server):
    await server.begin(server.ann, server.bob)
    for who in (server.ann, server.bob):
        hand = await server.slash(who, "hand")
        assert hand.content in server.dms(who)[0].content
        assert labels(hand) == labels(server.dms(who)[0]) == ["Play"]

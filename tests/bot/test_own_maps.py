"""Maps in `TRACKSIDE_MAPS`, in play."""

import json

import pytest

from tests.support.server import check_limits, labels, menu, menus
from tests.support.trans_america import grid, tiny_document
from trackside.cli.common import load_catalog


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKSIDE_MAPS", str(tmp_path / "maps"))
    (tmp_path / "maps").mkdir()
    return tmp_path / "maps"


async def restart(server):
    server.catalog = load_catalog()
    await server.restart()


@pytest.mark.real_pictures
async def test_a_file_is_playable_and_bad_ones_beside_it_stop_nothing(server, folder, capsys):
    (folder / "broken.json").write_text('{"id": ')
    (folder / "copy.json").write_text(json.dumps(tiny_document(id="europe")))
    (folder / "folder.json").mkdir()
    (folder / "tiny.JSON").write_text(json.dumps(tiny_document()), encoding="utf-16")
    await restart(server)

    skipped = capsys.readouterr().err
    assert "broken.json. It is not JSON at line 1" in skipped
    assert "another map is called `europe`" in skipped
    assert "folder.json. It cannot be read" in skipped
    assert len(server.catalog.find("europe").board.junctions) == 210

    await server.begin(server.ann, computers=1, map="tiny", points=2)
    await server.play_to_the_end()
    assert (await server.record())["map"] == "tiny"


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.real_pictures
async def test_a_running_game_keeps_its_board(server, folder, removed):
    file = folder / "tiny.json"
    file.write_text(json.dumps(tiny_document(junctions=grid("ABCDE", 6))))
    await restart(server)
    await server.begin(server.ann, server.bob, map="tiny")
    await server.play("hub E1")
    picture = await server.last_post.attachments[0].read()

    file.unlink() if removed else file.write_text(json.dumps(tiny_document()))
    await restart(server)
    assert await (await server.slash(server.cat, "board")).attachments[0].read() == picture
    await server.play("hub E6", "E1-E2")

    server.channel = server.guild.create_text_channel("next")
    if removed:
        assert "no map `tiny`" in await server.refused(server.slash(server.cat, "new", map="tiny"))
    else:
        await server.slash(server.cat, "new", map="tiny")
        assert "E1" not in (await server.table()).map.board.junctions


async def test_more_maps_than_discord_lists_can_all_be_found(server, folder):
    for number in range(30):
        (folder / f"{number:02}.json").write_text(json.dumps(tiny_document(id=f"isle-{number:02}")))
    await restart(server)

    assert len(await server.ann.autocomplete(server.channel, "new", "map", "")) == 25
    (last,) = await server.ann.autocomplete(server.channel, "new", "map", "isle 29")
    assert last["value"] == "isle-29"


async def test_eight_long_names_with_vexation_stay_within_discords_limits(server, folder):
    rows = {"red": "A", "blue": "C", "green": "E", "yellow": "G", "orange": "I", "purple": "K"}
    cities = [
        {"name": f"{colour} {letter}".title().ljust(24, "o"), "color": colour, "at": f"{row}{n}"}
        for colour, row in rows.items()
        for n, letter in enumerate("abcdefghi", 1)
    ]
    document = {"id": "big", "junctions": grid("ABCDEFGHIJK", 9), "cities": cities}
    (folder / "big.json").write_text(json.dumps(document))
    await restart(server)
    people = [server.person(f"p{number}", nick=f"{number}{'<*' * 15}") for number in range(8)]
    await server.begin(*people, map="big", vexation=True, points=1)

    paged = False
    while server.to_move():
        (who,) = server.to_move()
        draft = await server.own_move(who)
        if not paged and (long := [m for m in menus(draft) if "(1/" in m["placeholder"]]):
            paged = True
            page = await server.pick(who, draft, long[0]["placeholder"], "More…")
            assert menu(page, "(2/")["options"][0] not in long[0]["options"]
            draft = page
        best = menu(draft, "Suggestions")["options"][0]["label"]
        draft = await server.pick(who, draft, "Suggestions", best)
        if colouring := [label for label in labels(draft) if label.startswith("Colour")]:
            draft = await server.click(who, draft, colouring[0])
        assert "You played" in (await server.click(who, draft, "Confirm")).content

    record, told = await server.record(), "\n".join(post.content for post in server.posts)
    for post in server.posts:
        check_limits(post)
    assert paged
    assert any("=" in move for move in record["moves"])
    assert all(", ".join(hand) in told for hand in record["deals"][-1])
    assert "Won by" in (await server.slash(server.cat, "board")).content


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize("source", ['{"id": "tiny"}', '{"game": "chess"}', '{"id": '])
async def test_a_game_whose_map_no_longer_loads_says_so_and_can_be_ended(server, begun, source):
    await (server.begin(server.ann, server.bob) if begun else server.slash(server.ann, "new"))
    server.sql("UPDATE maps SET source = ?", source)

    assert "its map is damaged" in await server.refused(server.slash(server.cat, "board"))
    question = await server.slash(server.ann, "end")
    await server.click(server.ann, question, labels(question)[0])
    assert ("ended the game" if begun else "lobby is closed") in server.last_post.content
    await server.slash(server.bob, "new", map="europe")
    assert "Europe" in server.last_post.content


async def test_maps_of_one_name_are_told_apart_in_the_menu(server, folder):
    (folder / "copy.json").write_text(json.dumps(tiny_document(name="Paris")))
    await restart(server)
    options = menu(await server.slash(server.ann, "maps"), "See another")["options"]

    assert len({each["label"] for each in options if each["label"].endswith("Paris")}) == 2

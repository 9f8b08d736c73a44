"""A third game, with none of the optional parts, is hosted by adding it to the registry."""

import pytest

from tests.support import toy_game
from tests.support.server import labels, menu
from trackside.engine.record import replay
from trackside.games import GAMES
from trackside.games.catalog import Catalog

pytestmark = pytest.mark.quick


@pytest.fixture(scope="module")
def catalog():
    return Catalog.load(games=(*GAMES, toy_game.GAME))


async def test_it_is_played_to_its_end_by_buttons_commands_and_a_stand_in(server, catalog):
    await server.begin(server.ann, server.bob, server.cat, map="branch-line")
    first, second, third = await server.order()
    homes = [server.dms(each)[-1].content for each in (first, second, third)]

    draft = await server.click(first, server.last_post, "Play")
    assert [option["label"] for option in menu(draft, "Moves")["options"]][:2] == [
        "Damson",
        "Birch",
    ]
    assert "Confirm" not in labels(draft)
    draft = await server.pick(first, draft, "Moves", "Elm")
    assert draft.attachments[0].description == "Elm is ringed."
    assert "You played `Elm`" in (await server.click(first, draft, "Confirm")).content
    assert "claimed Elm." in server.last_post.content

    assert "Elm is taken." in await server.refused(server.slash(second, "play", move="elm"))
    await server.play("ash")
    await server.resign(third)
    await server.finish_work()
    await server.restart()
    await server.play("Birch", "Fir")
    await server.finish_work()

    match, record = catalog.read_record(await server.record())
    *_, state = replay(match.rules, record)
    assert record.moves == server.moves() == ["Elm", "Ash", "Damson", "Birch", "Fir", "Cedar"]
    assert not match.rules.to_move(state)
    assert not server.to_move()
    for told, home in zip(homes, record.chance["homes"], strict=True):
        assert f"Your home is {home}." in told
    assert not any("home" in post.content for post in server.posts)
    assert "Review" not in labels(server.last_post)


async def test_what_it_lacks_is_not_offered_or_is_clearly_refused(server):
    await server.slash(server.ann, "new", map="branch-line")
    assert not any("computer" in label.lower() for label in labels(server.last_post))
    assert "no computer players" in await server.refused(server.slash(server.ann, "computer"))

    await server.slash(server.bob, "join")
    await server.slash(server.ann, "start")
    assert "cannot be planned" in await server.refused(server.slash(server.ann, "plan", move="Ash"))


async def test_without_computers_it_cannot_be_practised(server):
    answer = await server.ann.user.slash("new", map="branch-line")
    assert "cannot be played alone" in answer.response.content
    assert not server.sql("SELECT * FROM tables")


async def test_its_rules_map_hand_log_and_replay_are_shown(server):
    await server.begin(server.ann, server.bob, map="branch-line")
    await server.play("Cedar")

    for command, options, shown in (
        ("rules", {}, "Stations: How to play"),
        ("maps", {"map": "branch-line"}, "Maps"),
        ("hand", {}, "Your home is"),
        ("board", {}, "Free: Ash, Birch, Damson"),
        ("log", {}, "claimed Cedar."),
        ("replay", {}, "Free: Ash, Birch,"),
    ):
        assert shown in (await server.slash(server.ann, command, **options)).content

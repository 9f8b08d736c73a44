"""What a rematch keeps of the game before it."""

import pytest

from tests.support.server import labels

pytestmark = pytest.mark.quick


async def test_the_log_of_the_last_game_stays_within_reach(server, mover):
    await server.play("hub E9")
    await server.end(server.ann)
    last = server.last_post
    await server.click(server.ann, last, "Rematch")
    assert "E9" in (await server.slash(server.cat, "log")).content
    assert "of 1" in (await server.slash(server.cat, "replay")).content

    await server.slash(server.bob, "join")
    await server.slash(server.ann, "start")
    log = await server.slash(server.cat, "log")
    assert "E9" not in log.content
    earlier = await server.click(server.cat, log, "Previous game")
    assert "E9" in earlier.content
    assert "Previous game" not in labels(earlier)
    assert (await server.click(server.cat, last, "Log")).content == earlier.content


async def test_a_player_who_resigned_can_ask_for_it(server, mover):
    await server.resign(server.bob)
    await server.end(server.ann)
    assert "have a seat" in (await server.click(server.bob, server.last_post, "Rematch")).content
    assert server.last_post.raw_mentions == [server.ann.id]


async def test_a_player_who_resigned_is_invited_and_no_computer_has_their_place(server, mover):
    await server.resign(server.bob)
    await server.end(server.ann)
    await server.click(server.ann, server.last_post, "Rematch")
    assert server.last_post.raw_mentions == [server.bob.id]
    await server.click(server.bob, server.last_post, "Join the rematch")
    assert await server.order() == [server.ann, server.bob]


async def test_a_first_edition_table_without_options_plays_on_and_its_rematch_is_of_the_second(
    server,
):
    await server.slash(server.ann, "new", map="new-york")
    await server.slash(server.bob, "join")
    server.change_edition("new-york", 1)
    server.sql("UPDATE maps SET digest = 'old'")
    server.sql("UPDATE tables SET map_digest = 'old', options = '{}'")
    await server.restart()
    await server.slash(server.ann, "start")
    assert "Refills by round" not in (await server.slash(server.cat, "board", text=True)).content

    await server.end(server.ann)
    await server.click(server.ann, server.last_post, "Rematch")
    await server.slash(server.bob, "join")
    await server.slash(server.ann, "start")

    assert "Refills by round" in (await server.slash(server.cat, "board", text=True)).content

"""Nobody can void a game alone while other people are playing it."""

import pytest

from tests.support.clock import MINUTE
from trackside.tables.model.rows import Status

pytestmark = pytest.mark.quick


async def status(server):
    return (await server.table()).row.status


async def test_the_host_needs_everybody_to_agree(server):
    await server.begin(server.ann, server.bob, server.cat, computers=1)
    assert "`/resign`" in (await server.slash(server.ann, "end")).content
    assert "asked the table" in (await server.ask_to_end(server.ann)).content
    question = server.last_post
    assert set(question.raw_mentions) == {server.bob.id, server.cat.id}
    assert "agreed already" in await server.refused(server.click(server.ann, question, "Agree"))
    assert "no seat" in await server.refused(server.click(server.person("dan"), question, "Agree"))

    await server.click(server.bob, question, "Agree")
    await server.restart()
    assert await status(server) is Status.PLAYING
    await server.click(server.cat, question, "Agree")
    assert await status(server) is Status.ENDED
    assert "**ann** ended the game, as the table agreed" in server.last_post.content


async def test_after_a_no_the_host_can_only_play_on_or_resign(server):
    await server.begin(server.ann, server.bob)
    await server.ask_to_end(server.ann)
    await server.click(server.bob, server.last_post, "Decline")
    assert "does not agree to end the game" in server.last_post.content
    assert "`/resign`" in await server.refused(server.ask_to_end(server.ann))
    assert await status(server) is Status.PLAYING


async def test_nobody_is_asked_in_a_game_against_computers(server):
    await server.begin(server.ann, computers=2)
    assert "must agree" not in (await server.slash(server.ann, "end")).content
    assert (await server.ask_to_end(server.ann)).content == "The game is ended."


async def test_a_missed_turn_costs_no_say_but_a_long_absence_does(server):
    await server.begin(server.ann, server.bob, pace="live")
    for missed in range(1, 4):
        while server.to_move() == [server.ann]:
            await server.play_easy()
        await server.wait(10 * MINUTE)
        must_ask = "must agree" in (await server.slash(server.ann, "end")).content
        assert must_ask == (missed < 3)


async def test_a_question_that_automod_blocks_still_says_what_is_asked(server, mover):
    server.fail_posts(status=400, code=200000, times=1)
    await server.ask_to_end(server.ann)
    assert "asks to end the game" in server.last_post.content
    assert server.last_post.raw_mentions == [server.bob.id]

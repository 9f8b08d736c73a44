"""A click on a draft whose turn is over says what happened, and how to go on."""

import pytest

from tests.support.clock import MINUTE

pytestmark = pytest.mark.quick


async def ready_draft(server, who):
    return await server.click(who, server.last_post, "Play")


@pytest.mark.parametrize("moves_again", [False, True])
async def test_after_an_undo(server, mover, moves_again):
    await server.play("hub E9")
    (second,) = server.to_move()
    draft = await ready_draft(server, second)
    await server.slash(mover, "undo")
    if moves_again:
        await server.play("hub A2")
    moves = server.moves()

    answer = await server.click(second, draft, "Confirm")
    assert f"**{mover.name}** took back a move" in answer.content
    assert ("It is your turn" in answer.content) == moves_again
    assert server.moves() == moves
    if not moves_again:
        await server.play("hub A2")
        answer = await server.click(second, answer, "Play")
    assert "You played" in (await server.click(second, answer, "Confirm")).content


async def test_after_a_computer_played_the_turn(server):
    await server.begin(server.ann, server.bob, pace="live")
    draft = await ready_draft(server, late := server.to_move()[0])
    await server.wait(10 * MINUTE)
    answer = await server.refused(server.click(late, draft, "Confirm"))
    assert "A computer has played that turn for you" in answer


async def test_after_ones_own_move(server, mover):
    draft = await ready_draft(server, mover)
    await server.play("hub E9")
    answer = await server.refused(server.click(mover, draft, "Confirm"))
    assert "You have played that turn already" in answer
    assert "The game waits for" in answer


async def test_after_the_seat_has_changed_hands(server, mover):
    draft = await ready_draft(server, mover)
    await server.slash(mover, "replace")
    await server.click(server.cat, server.last_post, "Take the seat")
    assert "**cat** has it" in await server.refused(server.click(mover, draft, "Confirm"))

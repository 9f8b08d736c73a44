"""Whose moves are whose, where seats change hands and computers stand in."""

import re

import pytest

from tests.support.clock import MINUTE
from trackside.tables.model.authors import own_moves


async def own(server, who):
    table = await server.table()
    return own_moves(table, await server.bot.tables.log(table), who.id)


async def test_each_holder_of_a_seat_gets_a_review_of_their_own_turns(server, mover):
    await server.play("hub A2", "hub I6", "A2-A3", "I6-I7")
    await server.slash(mover, "replace")
    await server.click(server.cat, server.last_post, "Take the seat")
    await server.play("A3-A4", "I7-I8")
    other = (await server.order())[1]
    await server.end(server.manager())
    for who, turns in ((server.cat, "1 turn"), (mover, "2 turns"), (other, "3 turns")):
        review = await server.click(who, server.last_post, "Review")
        assert re.search(rf"went through your {turns}\b", review.content)
        assert ("line is that of" in review.content) == (who is not other)
    assert (await own(server, mover), await own(server, server.cat)) == ({0, 2}, {4})


@pytest.mark.parametrize("from_schema_3", [False, True])
async def test_a_computers_turn_and_an_undone_one_are_nobodys(server, from_schema_3):
    await server.begin(server.ann, server.bob, pace="live")
    first, second = await server.order()
    await server.play("hub E9")
    await server.slash(first, "undo")
    await server.play("hub A2", "hub I6")
    await server.wait(10 * MINUTE)
    for _ in range(2):
        await server.play_easy()
    if from_schema_3:
        server.back_to_schema_3()
        await server.restart()
    assert (await own(server, first), await own(server, second)) == ({0, 4}, None)


async def test_nor_are_the_turns_for_which_a_computer_kept_the_seat(server, mover):
    manager = server.manager()
    await server.slash(manager, "replace", seat=mover.name)
    await server.click(manager, server.last_post, "Let a computer play")
    await server.play_suggested()
    await server.slash(mover, "resume")
    for _ in range(2):
        await server.play_easy()
    assert await own(server, mover) == {4}


async def test_a_move_that_follows_a_stand_ins_at_once_is_ones_own(server):
    await server.begin(server.ann, server.bob, map="new-york", pace="live")
    while (await server.table()).public_view().phase != "administration":
        acting = (await server.table()).public_view().phase.acting
        await (server.play("take money") if acting else server.play_easy())
    late = (await server.order())[(await server.table()).public_view().order[0]]
    await server.slash(server.bob if late is server.ann else server.ann, "plan", move="admin auto")
    await server.wait(10 * MINUTE)
    assert server.to_move() == [late]
    await server.play("bid 1")
    last = len(server.moves()) - 1
    assert {last - 1, last} & await own(server, late) == {last}

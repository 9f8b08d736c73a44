"""Whose moves are whose, where seats change hands and computers stand in."""

import pytest

from tests.support.clock import MINUTE
from tests.support.host import ANN, BOB, MANAGER
from trackside.tables.model.authors import own_moves

pytestmark = pytest.mark.quick


async def own(host, who):
    table = await host.table()
    return own_moves(table, await host.tables.log(table), who.user_id)


@pytest.mark.parametrize("from_schema_3", [False, True])
async def test_a_computers_turn_and_an_undone_one_are_nobodys(host, from_schema_3):
    first, second = await host.begin(ANN, BOB, pace="live")
    await host.play("hub E9")
    await host.do(first, "undo")
    await host.play("hub A2", "hub I6")
    await host.wait(10 * MINUTE)
    for _ in range(2):
        await host.play_easy()
    if from_schema_3:
        host.back_to_schema_3()
        await host.restart()
    assert (await own(host, first), await own(host, second)) == ({0, 4}, None)


async def test_nor_are_the_turns_for_which_a_computer_kept_the_seat(host):
    first, _ = await host.begin(ANN, BOB)
    await host.do(MANAGER, "offer_seat", first.name)
    await host.do(MANAGER, "give_to_computer", 0)
    await host.play_easy()
    await host.do(first, "resume_game")
    for _ in range(2):
        await host.play_easy()
    assert await own(host, first) == {4}


async def test_a_move_that_follows_a_stand_ins_at_once_is_ones_own(host):
    people = await host.begin(ANN, BOB, map="new-york", pace="live")
    while (view := (await host.table()).public_view()).phase != "administration":
        await (host.play("take money") if view.phase.acting else host.play_easy())
    late, prompt = (people[seat] for seat in view.order)
    await host.do(prompt, "plan", "admin auto")
    await host.wait(10 * MINUTE)
    assert await host.to_move() == [late]
    await host.play("bid 1")
    last = len(host.moves()) - 1
    assert {last - 1, last} & await own(host, late) == {last}

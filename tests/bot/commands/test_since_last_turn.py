"""What a player has missed: at the top of a draft, and as a mark in the log."""

import pytest

from tests.support.clock import MINUTE
from trackside.tables.model import history

pytestmark = pytest.mark.quick


async def missed(server, who):
    draft = await server.click(who, server.last_post, "Play")
    return "\n".join(line for line in draft.content.splitlines() if line.startswith("> "))


async def test_a_draft_opens_with_the_others_moves_and_the_log_marks_the_place(server):
    await server.begin(server.ann, server.bob, server.cat, map="america")
    first, second, _ = await server.order()
    assert await missed(server, first) == ""
    await server.play("hub E9", "hub I6", "hub A2", "E9-E8", "I6-I7", "A2-A3")

    lines = (await missed(server, first)).splitlines()
    assert [("I6-I7" in line, "A2-A3" in line) for line in lines[1:]] == [(1, 0), (0, 1)]
    for who, last, following in ((first, "E9-E8", "I6-I7"), (second, "I6-I7", "A2-A3")):
        before, after = (await server.slash(who, "log")).content.split("Since your last turn")
        assert last in before
        assert following in after
    assert "Since" not in (await server.slash(server.person("eve"), "log")).content


async def test_turns_that_a_computer_played_count_as_missed_and_only_the_latest_show(server):
    await server.begin(server.ann, server.bob, map="america", pace="live")
    first, _ = await server.order()
    await server.play("hub A2", "hub M15")
    for _ in range(2):
        await server.wait(10 * MINUTE)
        await server.play_easy()

    heading, *lines = (await missed(server, first)).splitlines()
    assert "the last 6 of 7" in heading
    assert sum("ran out of time" in line for line in lines) == 2


async def test_a_move_that_was_taken_back_is_not_the_last_turn(server, mover):
    await server.play("hub E9", "hub I6", "E9-E8")
    await server.slash(mover, "undo")
    told = await missed(server, mover)
    assert "I6" in told
    assert "taken back" in told


@pytest.mark.parametrize("game_map", ["europe", "new-york"])
async def test_the_short_cut_through_a_snapshot_tells_the_same_as_the_whole_log(server, game_map):
    await server.begin(server.ann, server.bob, map=game_map)
    told = 0
    for _ in range(40):
        await server.play_easy()
        table = await server.table()
        for seat in table.row.waiting:
            whole = history.since_last_turn(table, await server.tables.log(table), seat)
            short = await server.tables.since_last_turn(table, seat)
            assert [entry for entry, _ in short] == [entry for entry, _ in whole]
            told += len(short)
    assert told > 30


async def test_what_a_plan_played_meanwhile_counts_as_missed(server, mover):
    await server.play("hub E9")
    await server.slash(mover, "plan", move="E9-E8")
    await server.play("hub I6", "I6-I7")
    told = await missed(server, mover)
    assert all(move in told for move in ("hub at I6", "E9-E8", "I6-I7"))

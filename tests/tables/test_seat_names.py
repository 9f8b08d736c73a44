"""Which seat `/replace seat:` means."""

import pytest

from trackside.engine.refusal import Refusal
from trackside.tables.model.rows import SeatRow, TableRow
from trackside.tables.model.seat_names import handle_of, named_seat
from trackside.tables.model.table import Table

pytestmark = pytest.mark.quick


def table_of(*names):
    seats = [SeatRow(name, None if "(" in name else 100 + n) for n, name in enumerate(names)]
    return Table(TableRow(1, 1, 100, "", {}, tuple(seats)), None)


@pytest.mark.parametrize(
    ("names", "typed", "seat"),
    [
        (("Sam", "sam_"), "Sam", 0),
        (("Sam", "sam_"), "sam_", 1),
        (("Sam", "sam_"), "@sam_", 1),
        (("Sam", "Sam", "cat"), "cat", 2),
        (("Sam", "Sam", "cat"), " CAT ", 2),
        (("Sam", "Sam"), "blue", 1),
        (("Sam", "Sam"), "🔵", 1),
        (("Blue", "ann"), "Blue", 0),
        (("blue", "ann"), "🔵 blue", 1),
        (("🎲", "🚂"), "🚂", 1),
        (("ann", "Rocket (easy)"), "rocket", 1),
    ],
)
def test_the_exact_name_wins_and_a_loose_one_will_do(names, typed, seat):
    assert named_seat(table_of(*names), typed) == seat


@pytest.mark.parametrize(
    ("names", "typed"), [(("Sam", "sam_"), "SAM"), (("Sam", "Sam"), "Sam"), (("Blue", "x"), "blue")]
)
def test_doubt_is_refused_with_the_candidates_alone(names, typed):
    with pytest.raises(Refusal, match="more than one seat") as refused:
        named_seat(table_of(*names, "cat"), typed)
    assert all(emoji in refused.value.remedy for emoji in "🔴🔵")
    assert "cat" not in refused.value.remedy


def test_no_name_can_hide_a_seat():
    table = table_of("blue", "red", "🔴 red", "Sam", "Sam", "YELLOW")
    assert [named_seat(table, handle_of(table, n)) for n in range(6)] == list(range(6))


async def test_a_namesake_does_not_give_their_own_seat_away(server):
    late, caller = server.person("Sam"), server.person("sam_")
    await server.begin(late, caller)
    refusal = await server.refused(server.slash(caller, "replace", seat="Sam"))
    assert "**Sam** is playing that seat" in refusal


async def test_a_mention_names_the_seat_of_that_user(server):
    sams, manager = [server.person(name, nick="Sam") for name in ("one", "two")], server.manager()
    await server.begin(*sams)
    await server.slash(manager, "replace", seat=f"<@{sams[1].id}>")
    table = await server.table()
    assert [motion.seat for motion in table.row.motions] == [table.find_seat(sams[1].id)]

"""The SQL that stores a change to a table: its row, its log, and the notices that it owes."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from hashlib import sha256

import aiosqlite

from trackside.tables.model.rows import Address, MoveRow, Remark, TableRow
from trackside.tables.store.columns import SEAT_COLUMNS, TABLE_COLUMNS, stored
from trackside.tables.store.database import Statement
from trackside.tables.store.outbox import adding_notices

_NEXT_ARRIVAL = "(SELECT coalesce(max(arrival), 0) + 1 FROM tables WHERE channel_id = ?)"
_UPDATE_TABLE = (
    f"UPDATE tables SET {' = ?, '.join(TABLE_COLUMNS)} = ?, changed_at = ?, channel_id = ?,"
    f" arrival = CASE channel_id WHEN ? THEN arrival ELSE {_NEXT_ARRIVAL} END WHERE id = ?"
)
_PUT_SEAT = (
    f"INSERT OR REPLACE INTO seats (table_id, seat, {', '.join(SEAT_COLUMNS)})"
    f" VALUES (?, ?{', ?' * len(SEAT_COLUMNS)})"
)


async def insert_table(db: aiosqlite.Connection, table: TableRow, now: float) -> int:
    """Adds what is fixed when a table is opened, and returns its id."""
    digest = sha256(table.map_source.encode()).hexdigest()
    await db.execute("INSERT OR IGNORE INTO maps VALUES (?, ?)", (digest, table.map_source))
    inserted = await db.execute_insert(
        "INSERT INTO tables (guild_id, channel_id, host_id, map_digest, options, status, version,"
        " news, opened_at, changed_at, arrival)"
        f" VALUES (?, ?, ?, ?, ?, ?, 0, '[]', ?, ?, {_NEXT_ARRIVAL})",
        (
            table.guild_id,
            table.channel_id,
            table.host_id,
            digest,
            json.dumps(table.options),
            table.status,
            now,
            now,
            table.channel_id,
        ),
    )
    assert inserted is not None
    return int(inserted[0])


def saving(
    table: TableRow,
    move: MoveRow | None,
    letters: Sequence[tuple[Address, str]],
    now: float,
    remarks: Sequence[Remark],
) -> Iterator[Statement]:
    """The statements of a change's one transaction."""
    yield _UPDATE_TABLE, (*stored(table, TABLE_COLUMNS), now, *[table.channel_id] * 3, table.id)
    if table.snapshot is None:  # a game that has begun keeps its number of seats
        yield "DELETE FROM seats WHERE table_id = ?", [table.id]
    for number, seat in enumerate(table.seats):
        yield _PUT_SEAT, (table.id, number, *stored(seat, SEAT_COLUMNS))
    if move:
        yield from _logging_move(table, move, now)
    for remark in remarks:
        yield from _logging_remark(table, remark)
    if not table.status.is_open:
        yield "DELETE FROM undo_points WHERE table_id = ?", [table.id]
    if table.stranded:  # its posts went with its channel
        yield "DELETE FROM posts WHERE table_id = ?", [table.id]
    yield from adding_notices(table.id, letters)


def _logging_move(table: TableRow, move: MoveRow, now: float) -> Iterator[Statement]:
    yield (
        "INSERT INTO moves (table_id, version, seat, move, played_at, own, planned)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (table.id, table.version, move.seat, move.move, now, move.before is not None, move.planned),
    )
    if move.before is not None:
        point = table.id, move.seat, *astuple(move.before)
        yield "INSERT OR REPLACE INTO undo_points VALUES (?, ?, ?, ?, ?, ?, ?)", point


def _logging_remark(table: TableRow, remark: Remark) -> Iterator[Statement]:
    yield (
        "INSERT INTO remarks (table_id, kind, seat, version, departures, undoes)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (table.id, *astuple(remark)),
    )
    if remark.undoes is not None:
        since = table.id, remark.undoes
        yield "UPDATE moves SET undone = 1 WHERE table_id = ? AND version >= ?", since
        yield "DELETE FROM undo_points WHERE table_id = ? AND version >= ?", since

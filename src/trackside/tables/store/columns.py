"""How rows lie in the columns of `tables` and `seats`."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, get_type_hints

import aiosqlite
from pydantic import TypeAdapter

from trackside.tables.model.rows import SeatRow, Status, TableRow, Terms

# The rest of a table is fixed when it is opened, or has a statement of its own.
TABLE_COLUMNS = (
    "host_id",
    "status",
    "version",
    "rules_version",
    "snapshot",
    "news",
    "pace",
    "paused",
    "due_at",
    "idle_since",
    "revealed_at",
    "reported_round",
    "rematch_of",
    "motions",
    "departures",
    "watchers",
    "stranded",
    "terms",
    "opened_by",
)
SEAT_COLUMNS = tuple(each.name for each in fields(SeatRow))

_TYPES = get_type_hints(TableRow, include_extras=True) | get_type_hints(SeatRow)
_AS_JSON: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(_TYPES[name], config={"hide_input_in_errors": True})
    for name in ("options", "news", "motions", "departures", "watchers", "clock", "plan", "pings")
} | {"terms": TypeAdapter(Terms)}


def stored(row: TableRow | SeatRow, columns: Iterable[str]) -> list[object]:
    return [_written(name, getattr(row, name)) for name in columns]


def table_of(found: aiosqlite.Row, seats: Iterable[aiosqlite.Row]) -> TableRow:
    fixed = "id", "guild_id", "channel_id", "options", "lobby_message_id"
    return TableRow(
        map_source=found["source"],
        seats=tuple(SeatRow(**_read(seat, SEAT_COLUMNS)) for seat in seats),
        **_read(found, (*fixed, *TABLE_COLUMNS)),
    )


def _written(name: str, value: object) -> object:
    if name in _AS_JSON and value is not None:
        return _AS_JSON[name].dump_json(value).decode()
    return value


def _read(found: aiosqlite.Row, columns: Iterable[str]) -> dict[str, Any]:
    values = {name: found[name] for name in columns}
    for name, value in values.items():
        if name in _AS_JSON and value is not None:
            values[name] = _AS_JSON[name].validate_json(value)
        elif _TYPES[name] in (bool, Status):
            values[name] = _TYPES[name](value)
    return values

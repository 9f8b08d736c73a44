"""What a host does with the database from outside the bot: back it up, count it and check it."""

from collections.abc import Iterable
from pathlib import Path

from trackside.engine.refusal import Refusal
from trackside.games.catalog import Catalog
from trackside.tables.model.table import Table
from trackside.tables.store.backups import back_up, restore
from trackside.tables.store.faults import explained
from trackside.tables.store.inspection import (
    Figures,
    Inspection,
    figures_of,
    inspect_database,
    read_only_store,
)
from trackside.tables.store.store import Store

__all__ = [
    "Figures",
    "Inspection",
    "back_up",
    "explained",
    "figures_of",
    "inspect_database",
    "load_faults",
    "restore",
]


async def load_faults(path: Path, catalog: Catalog, table_ids: Iterable[int]) -> dict[int, str]:
    """Why each of the tables that does not load fails to, by its id."""
    async with read_only_store(path) as store:
        faults = {each: await _load_fault(store, catalog, each) for each in table_ids}
    return {table_id: fault for table_id, fault in faults.items() if fault}


async def _load_fault(store: Store, catalog: Catalog, table_id: int) -> str:
    try:
        if (row := await store.table(table_id)) is None:
            return "Its map is missing."
        table = Table(row, catalog.from_source(row.map_source))
        if row.snapshot is not None:
            table.public_view()
    except Refusal as refusal:
        return refusal.why if refusal.rule == "unreadable-game" else "It or its map is damaged."
    except Exception:  # its words might quote a hand
        return "It or its map is damaged."
    return ""

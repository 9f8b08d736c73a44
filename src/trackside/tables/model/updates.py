"""What the tables tell those who subscribe to them, once a change is stored."""

from dataclasses import dataclass

from trackside.tables.model.table import Table


@dataclass(frozen=True, slots=True)
class TableChanged:
    table: Table  # as it is now


@dataclass(frozen=True, slots=True)
class GameEnded:
    """A game that had begun is over. The table's status says whether it was played to its end."""

    table: Table


@dataclass(frozen=True, slots=True)
class LinksRevoked:
    """Some links to a table's live board have ended. `links.live_nonces` says which still hold."""

    table_id: int


Update = TableChanged | GameEnded | LinksRevoked

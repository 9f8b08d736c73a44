"""What passes between the tables and whoever carries their letters."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from trackside.tables.model.notices import Notice
from trackside.tables.model.table import Table


@dataclass(frozen=True, slots=True)
class Envelope:
    table: Table
    letter: Notice
    nonce: str
    letter_id: int = 0
    lines_sent: int = 0  # of a text that takes several messages


class Delivery(Enum):
    DELIVERED = auto()
    TRY_AGAIN = auto()  # after a pause; it may have arrived, which the nonce makes harmless
    PARKED = auto()  # until the cause may be gone, as asking again and again is punished
    DMS_CLOSED = auto()
    DROPPED = auto()
    BARRED = auto()  # a watcher can no longer see the channel
    LEFT = auto()  # the player who was to be reminded has left the server
    GONE = auto()  # the table's channel has been deleted


class Sender(Protocol):
    async def deliver(self, envelope: Envelope) -> Delivery: ...

"""What passes between the tables and whoever carries their letters."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from trackside.bot.tables.letters import Letter
from trackside.bot.tables.table import Table


@dataclass(frozen=True, slots=True)
class Envelope:
    table: Table
    letter: Letter
    nonce: str


class Fate(Enum):
    DELIVERED = auto()
    TRY_AGAIN = auto()  # after a pause; it may have arrived, which the nonce makes harmless
    PARKED = auto()  # until somebody next uses the bot there, as asking again and again is punished
    DMS_CLOSED = auto()
    DROPPED = auto()
    BARRED = auto()  # a watcher can no longer see the channel


class Carrier(Protocol):
    async def deliver(self, envelope: Envelope) -> Fate: ...

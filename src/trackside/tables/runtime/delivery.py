"""What passes between the outbox and the front end that sends its notices."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from trackside.tables.model.notices import Notice
from trackside.tables.model.rows import SentPost, TableRow
from trackside.tables.model.table import Table


@dataclass(frozen=True, slots=True)
class Envelope:
    """A notice to be sent, with its table as it is now."""

    table: Table
    letter: Notice
    nonce: str
    letter_id: int = 0
    lines_sent: int = 0  # of a text that takes several messages


class Delivery(Enum):
    """What became of a notice."""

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


class SentPosts(Protocol):
    """The posts that a sender has yet to tidy."""

    async def add(self, table: TableRow, post: SentPost, stays: bool = False) -> None: ...

    async def left_untidy(self) -> list[tuple[int, int]]: ...

    async def spent(self, table_id: int) -> list[SentPost]: ...

    async def remove(self, table_id: int, message_id: int) -> None: ...


class SentMessages(Protocol):
    """What a sender must remember across restarts about the messages that it has sent."""

    async def set_lobby_message(self, table_id: int, message_id: int) -> None: ...

    async def question_post(self, table_id: int, subject: str) -> int | None: ...

    async def set_question_post(
        self, table_id: int, subject: str, message_id: int | None
    ) -> None: ...

    async def dm_channel(self, user_id: int) -> int | None: ...

    async def set_dm_channel(self, user_id: int, channel_id: int, if_owed: bool) -> None: ...

    async def note_lines_sent(self, letter_id: int, lines: int) -> None: ...

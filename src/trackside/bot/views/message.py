"""A message as plain values, which can be made off the event loop and sent more than once."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO

import discord

from trackside.bot.views.controls import MAX_ROWS, Button, Row, Select, cut
from trackside.renderer.presenter import MAX_ALT_TEXT_LENGTH, Picture
from trackside.tables.model.table import Table

MAX_MESSAGE_LENGTH = 2000
PAGE_LENGTH = MAX_MESSAGE_LENGTH - 200  # which leaves room for a heading
CONSENT = "You will get your hand by DM, and a ping on your turn."
SMALL_PRINT = "-# Joining brings you DMs with your hand, and a ping on your turn."
RECORD_ATTACHED = "The game's record is attached. "


class _File(discord.File):
    def close(self) -> None:
        super().close()
        # discord.py leaves the buffer in a cycle, which would keep it until a full collection.
        vars(self.fp).pop("close", None)


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: bytes
    description: str

    @classmethod
    def of(cls, picture: Picture, name: str = "board.png") -> "Attachment":
        return cls(name, picture.png, cut(picture.alt, MAX_ALT_TEXT_LENGTH))


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    attachments: Sequence[Attachment] = ()
    rows: Sequence[Row] = ()
    embeds: Sequence[discord.Embed] = ()
    pings: Sequence[int] = ()
    # For a private answer that takes long: what replaces this message when it is ready.
    sequel: Callable[[], Awaitable["Message"]] | None = None
    silent: bool = False  # no phone rings for it
    settles: bool = False  # the question that was clicked, whose buttons then go
    shrinks_to: str = ""  # a post's text once a later board has come: the news without the turn
    # The table whose live board it opens, if it is shown in private. Anywhere else it has no link.
    opens: Table | None = field(default=None, repr=False, compare=False)

    def with_button(self, button: Button) -> "Message":
        """A copy with one more button: in a row of its own, or else at the end of the last."""
        rows = list(self.rows)
        last = rows[-1] if len(rows) == MAX_ROWS else ()
        if isinstance(last, Select):
            return self
        return replace(self, rows=[*rows[: MAX_ROWS - 1], [*last, button]])

    def files(self) -> list[discord.File]:
        """The attachments as new files, as a `discord.File` sent twice uploads nothing."""
        return [
            _File(BytesIO(each.content), each.name, description=each.description)
            for each in self.attachments
        ]


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def page_heading(title: str, page: int, last: int) -> str:
    """The heading of one of some pages, which are counted from 0."""
    return f"## {title}" + (f"\n-# Page {page + 1} of {last + 1}" if last else "")


def pages(text: str, limit: int = MAX_MESSAGE_LENGTH) -> list[str]:
    """The text cut between lines into messages, the last of them the fullest."""
    parts: list[str] = []
    for line in reversed(text.split("\n")):
        if parts and len(line) + 1 + len(parts[0]) <= limit:
            parts[0] = f"{line}\n{parts[0]}"
        else:
            parts.insert(0, cut(line, limit))
    return [part for part in parts if part.strip()] or [""]

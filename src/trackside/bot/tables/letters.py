"""The messages that a table can owe. A letter to the channel has room for a public view only."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter


@dataclass(frozen=True, slots=True)
class LobbyNotice:
    """Shows the lobby as it is when the letter is delivered."""

    kind: Literal["lobby"] = "lobby"


@dataclass(frozen=True, slots=True)
class Post:
    lines: tuple[str, ...]
    view: str | None = None  # a public view, to be drawn
    task: str = ""
    waiting: tuple[int, ...] = ()  # the users who are to move
    pings: tuple[int, ...] = ()
    buttons: bool = False
    record: bool = False
    kind: Literal["post"] = "post"


@dataclass(frozen=True, slots=True)
class HandLetter:
    user_id: int
    view: str = field(repr=False)  # that user's private view
    kind: Literal["hand"] = "hand"


Letter = LobbyNotice | Post | HandLetter
LETTERS: TypeAdapter[Letter] = TypeAdapter(
    Annotated[Letter, Field(discriminator="kind")], config={"hide_input_in_errors": True}
)

"""States and views as JSON, for the store."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from trackside.engine.refusal import Refusal


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(kind: type, value: object) -> str:
    return _adapter(kind).dump_json(value).decode()


def decode(kind: type, text: str) -> Any:
    try:
        return _adapter(kind).validate_json(text)
    except ValidationError:
        # Pydantic's own message quotes its input, which would put hands in the log.
        raise unreadable("its saved state is damaged") from None


def unreadable(cause: str) -> Refusal:
    return Refusal(
        "unreadable-game",
        f"This game cannot be loaded: {cause}.",
        "Tell whoever runs the bot. `/end` frees the channel.",
    )

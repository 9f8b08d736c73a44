"""States and views as JSON, for the store. The types keep a private view out of a public post."""

from functools import cache
from typing import Any, NewType, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from trackside.engine.game import AnyRules, PrivateView, PublicView
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction

T = TypeVar("T")
PublicJson = NewType("PublicJson", str)
PrivateJson = NewType("PrivateJson", str)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def adapter_for(kind: type[T]) -> TypeAdapter[T]:
    return _adapter(cast(type, kind))


def encode(kind: type[T], value: T) -> str:
    return adapter_for(kind).dump_json(value).decode()


def decode(kind: type[T], text: str) -> T:
    try:
        return adapter_for(kind).validate_json(text)
    except ValidationError:
        # Pydantic's own message quotes its input, which would put hands in the log.
        raise unreadable("its saved state is damaged") from None


def public_json(rules: AnyRules, view: PublicView) -> PublicJson:
    return PublicJson(encode(rules.public_type, view))


def private_json(rules: AnyRules, view: PrivateView) -> PrivateJson:
    return PrivateJson(encode(rules.private_type, view))


def read_public(rules: AnyRules, text: PublicJson) -> PublicView:
    return decode(rules.public_type, text)


def read_private(rules: AnyRules, text: PrivateJson) -> PrivateView:
    return decode(rules.private_type, text)


def unreadable(cause: str) -> Refusal:
    remedy = Phrase("Tell whoever runs the bot. {} frees the channel.", UserAction.END)
    return Refusal("unreadable-game", f"This game cannot be loaded: {cause}.", remedy)

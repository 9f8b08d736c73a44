"""The fields that every game's map files have."""

import re
import unicodedata
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)

from trackside.engine.game import MOST_SEATS

_NAME = re.compile(r"[^\W\d_](?:[^\W_]|[ .'’-])*")


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _name(text: str) -> str:
    # Names are shown in messages and typed in moves, so they hold no markup.
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not _NAME.fullmatch(name):
        raise ValueError("should start with a letter, and hold only letters, digits and . ' -")
    return name


def _id(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", text):
        raise ValueError("should be up to 32 letters, digits and dashes, as `my-island`")
    return text


AnyCase = BeforeValidator(_lower)
MapId = Annotated[str, AnyCase, AfterValidator(_id)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=24), AfterValidator(_name)
]
TableSize = Annotated[int, Field(ge=2, le=MOST_SEATS)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def name_from_id(map_id: str) -> str:
    return map_id.replace("-", " ").replace("_", " ").title()

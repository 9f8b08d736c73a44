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
    model_validator,
)

from trackside.engine.game import MAX_SEATS
from trackside.engine.words import fold, sanitised

_NAME = re.compile(r"[^\W\d_](?:[^\W_]|[ .'’-])*")


def _lower(value: object) -> object:
    return fold(value).strip() if isinstance(value, str) else value


def _name(text: str) -> str:
    # Names are shown in messages and typed in moves, so they hold no markup.
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not _NAME.fullmatch(name):
        raise ValueError(
            "should be a letter, then letters, digits, spaces, dots, dashes or apostrophes"
        )
    return name


def _about(text: str) -> str:
    return sanitised(" ".join(text.split()))


def _id(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", text):
        raise ValueError("should be up to 32 letters, digits and dashes, as `my-island`")
    return text


def at_most(entries: int) -> BeforeValidator:
    """Limits a list's length up front, where `max_length` would first validate every entry."""

    def count(value: object) -> object:
        if isinstance(value, list) and len(value) > entries:
            raise ValueError(f"should have at most {entries} entries, not {len(value)}")
        return value

    return BeforeValidator(count)


AnyCase = BeforeValidator(_lower)
About = Annotated[str, Field(max_length=300), AfterValidator(_about)]
MapId = Annotated[str, AnyCase, AfterValidator(_id)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=24), AfterValidator(_name)
]
Aliases = Annotated[tuple[Name, ...], at_most(8)]
TableSize = Annotated[int, Field(ge=2, le=MAX_SEATS)]


class Strict(BaseModel):
    """An immutable part of a map file, which refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_left_out(cls, fields: object) -> object:
        """Treats `null` as a missing key, as spreadsheets export an empty cell that way."""
        if not isinstance(fields, dict):
            return fields
        return {key: value for key, value in fields.items() if value is not None}


def name_from_id(map_id: str) -> str:
    return map_id.replace("-", " ").replace("_", " ").title()

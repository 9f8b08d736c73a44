"""The results of `trackside doctor`'s checks."""

from dataclasses import dataclass
from enum import StrEnum

from trackside.engine.refusal import Refusal


class Severity(StrEnum):
    OK = "ok"
    WARNING = "warning"  # games can be played
    FAULT = "fault"
    SKIPPED = "skipped"  # because of another finding


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of one check, with a remedy if something is wrong."""

    check: str
    verdict: Severity
    message: str
    remedy: str = ""

    @classmethod
    def of(cls, check: str, refusal: Refusal) -> "Finding":
        return cls(check, Severity.FAULT, refusal.why, refusal.remedy)


@dataclass(frozen=True, slots=True)
class OpenTable:
    """The ids of an open table and of its channel, whose permissions are checked."""

    table_id: int
    guild_id: int
    channel_id: int

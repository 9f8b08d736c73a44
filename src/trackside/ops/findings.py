"""What `trackside doctor` has to say."""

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
    check: str
    verdict: Severity
    message: str
    remedy: str = ""

    @classmethod
    def of(cls, check: str, refusal: Refusal) -> "Finding":
        return cls(check, Severity.FAULT, refusal.why, refusal.remedy)


@dataclass(frozen=True, slots=True)
class OpenTable:
    """Where a table is open."""

    table_id: int
    guild_id: int
    channel_id: int

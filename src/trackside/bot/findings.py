"""What `trackside doctor` has to say."""

from dataclasses import dataclass
from enum import StrEnum

from trackside.engine.refusal import Refusal


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"  # games can be played
    FAULT = "fault"
    SKIPPED = "skipped"  # because of another finding


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    verdict: Verdict
    message: str
    remedy: str = ""

    @classmethod
    def of(cls, check: str, refusal: Refusal) -> "Finding":
        return cls(check, Verdict.FAULT, refusal.why, refusal.remedy)


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a table is open."""

    table_id: int
    guild_id: int
    channel_id: int

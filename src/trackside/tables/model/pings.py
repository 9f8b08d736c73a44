"""The limit on pinging a player who has not moved since, so that nobody can be pestered."""

from dataclasses import replace

from trackside.tables.model.hours import DAY, HOUR
from trackside.tables.model.rows import Ping, PingReason, SeatRow

_GAPS = 0, 0, HOUR, 6 * HOUR, DAY  # before the first ping, the second, and so on


def may_ping(seat: SeatRow, reason: PingReason, now: float) -> bool:
    return now >= _allowed_from(seat, reason)


def held_back_until(seat: SeatRow) -> float | None:
    """When a turn's ping that the limit held back may be sent; None if none is owed."""
    if seat.pinged or seat.plan_due or seat.clock is None:
        return None
    return _allowed_from(seat, "turn") or None


def _allowed_from(seat: SeatRow, reason: PingReason) -> float:
    times = [ping.at for ping in seat.pings if ping.reason == reason]
    gap = _GAPS[len(times)]
    return times[-1] + gap if gap else 0


def with_ping(seat: SeatRow, reason: PingReason, now: float) -> SeatRow:
    others = [ping for ping in seat.pings if ping.reason != reason]
    same = [*(ping for ping in seat.pings if ping.reason == reason), Ping(reason, now)]
    return replace(seat, pings=(*others, *same[1 - len(_GAPS) :]))

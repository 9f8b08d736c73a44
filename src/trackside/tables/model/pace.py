"""How long a turn may take."""

from dataclasses import dataclass

from trackside.tables.model.hours import DAY, HOUR, MINUTE

MAX_MISSED = 3  # in a row; then the computer keeps the seat
OVERDUE_DAYS = 7  # on a seat's clock; then any player may offer it to somebody else


@dataclass(frozen=True, slots=True)
class Pace:
    name: str
    about: str
    limit: int | None  # seconds on a player's clock, as are the reminders
    # The first is late, so that whoever looks in twice a day gets none. At any later one, nothing
    # is sent: it only finds out whether the player has left the server.
    reminders: tuple[int, ...]
    lobby_life: int = 7 * DAY  # with nobody coming or going
    allows_rest: bool = True  # whether its clocks stand in quiet hours and on vacation

    @property
    def lobby_warning(self) -> float:
        """The idle time after which a lobby's host is told that it will close."""
        return self.lobby_life - (DAY if self.lobby_life > DAY else 15 * MINUTE)

    def next_mark(self, reminded: int) -> int | None:
        """The clock time of the next reminder, given how many were sent, or else of the limit."""
        return self.reminders[reminded] if reminded < len(self.reminders) else self.limit


NO_CLOCK = Pace("none", "no clock", None, (2 * DAY, 6 * DAY, 14 * DAY))
PACES = {
    pace.name: pace
    for pace in (
        Pace(
            "live",
            "10 minutes a turn, even in quiet hours and on vacation",
            10 * MINUTE,
            (7 * MINUTE,),
            2 * HOUR,
            allows_rest=False,
        ),
        Pace("daily", "24 hours a turn", DAY, (18 * HOUR,)),
        Pace("relaxed", "3 days a turn", 3 * DAY, (60 * HOUR,)),
        NO_CLOCK,
    )
}

"""When the bot has logged in to Discord. It is kept apart, so that no restoring sets it back."""

from pathlib import Path

from trackside.support.files import beside, sync

_DAY = 24 * 60 * 60


class LoginLedger:
    """A file of login times, written by the bot that holds the database. It raises `OSError`."""

    def __init__(self, database: Path) -> None:
        self._file = beside(database, "-logins")

    def today(self, now: float) -> list[int]:
        """The times of the logins of the last 24 hours."""
        words = self._file.read_bytes().split() if self._file.exists() else []
        times = (int(word) for word in words if word.isdigit() and len(word) < 20)
        # One that lies ahead, as after a clock is set back, must not count for ever.
        return [min(time, int(now) + 1) for time in times if time > now - _DAY]

    def note(self, now: float) -> None:
        lines = "".join(f"{time}\n" for time in [*self.today(now), int(now) + 1])
        draft = self._file.with_name(f"{self._file.name}.new")
        try:
            draft.touch(mode=0o600)
            with draft.open("w", encoding="ascii") as file:
                file.write(lines)
                file.flush()
                sync(file.fileno())
            draft.replace(self._file)
        finally:
            draft.unlink(missing_ok=True)

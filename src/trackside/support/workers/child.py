"""A process that is spoken to over its pipes, is waited for only so long, and leaves nothing."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from io import BufferedReader, BufferedWriter
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Timer
from typing import cast

from trackside.support.cores import unpin

_EXIT_TIMEOUT_S = 2  # seconds that a process gets to end by itself


def _windows_flags(niceness: int) -> int:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
        if niceness > 10:
            flags |= subprocess.IDLE_PRIORITY_CLASS
        elif niceness > 0:
            flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return flags


class Child:
    def __init__(
        self,
        command: Sequence[str] | str,
        settings: Mapping[str, str],
        quiet: bool,
        niceness: int = 0,
    ) -> None:
        """Starts the process. `niceness` counts only on Windows, which has no `os.nice`."""
        inherited = {k: v for k, v in os.environ.items() if k.upper() != "DISCORD_TOKEN"}
        # In a group of its own, it is spared our Ctrl-C, and all that it starts can be found.
        self._process = Popen(
            command,
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL if quiet else None,
            env={**inherited, **settings},
            start_new_session=True,
            creationflags=_windows_flags(niceness),
        )
        unpin(self._process.pid)
        self.input = cast(BufferedWriter, self._process.stdin)
        self.output = cast(BufferedReader, self._process.stdout)
        self.overran = False
        self._killed = False

    @property
    def alive(self) -> bool:
        return not self._killed and self._process.poll() is None

    @contextmanager
    def within(self, seconds: float | None) -> Iterator[None]:
        """Kills the process after that long, which ends a blocked write or read."""
        if seconds is None:
            yield
            return
        alarm = Timer(seconds, self._give_up)
        alarm.start()
        try:
            yield
        finally:
            alarm.cancel()
            alarm.join()

    def _give_up(self) -> None:
        self.overran = self.alive
        self.kill()

    def kill(self) -> None:
        """Kills the process. It is safe to call from any thread."""
        if self._killed:  # by now its number may be another's
            return
        self._killed = True
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def close(self) -> str:
        """Ends its input, and soon after, it and all that it started. Says how it ended."""
        code = None
        try:
            with suppress(OSError):
                self.input.close()
            with suppress(TimeoutExpired):
                code = self._process.wait(_EXIT_TIMEOUT_S)
        finally:
            self.kill()
            self._process.wait()
            self.output.close()
        if code is None:
            return "closed its pipes"
        return f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"

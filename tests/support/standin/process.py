"""`trackside` as a real process."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from subprocess import DEVNULL, PIPE, STDOUT

from tests.support.waiting import TIMEOUT_S, until

TRACKSIDE = (sys.executable, "-m", "trackside")


class Process:
    def __init__(self, process):
        self.pid = process.pid
        self._process = process
        self._printed = bytearray()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def start(cls, *arguments, command=TRACKSIDE, cwd=None, env=None):
        pipes = {"stdin": DEVNULL, "stdout": PIPE, "stderr": STDOUT}
        return cls(
            await asyncio.create_subprocess_exec(*command, *arguments, cwd=cwd, env=env, **pipes)
        )

    async def _read(self):
        while chunk := await self._process.stdout.read(2**16):
            self._printed += chunk

    @property
    def log(self):
        """All that it has printed so far, on either stream."""
        return self._printed.decode(errors="replace")

    @property
    def returncode(self):
        return self._process.returncode

    async def until(self, condition):
        """Fails at once, with the log, if the process ends first."""
        await until(lambda: condition() or self._reader.done())
        value = condition()
        assert value, f"The process ended. It printed:\n{self.log}"
        return value

    async def prints(self, text):
        await self.until(lambda: text in self.log)

    def send(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def wait(self):
        """Its exit code, once the log is whole."""
        async with asyncio.timeout(TIMEOUT_S):
            await asyncio.shield(self._reader)
            return await self._process.wait()

    async def kill(self):
        self.send(signal.SIGKILL)
        return await self.wait()

    async def terminate(self):
        self.send(signal.SIGTERM)
        return await self.wait()

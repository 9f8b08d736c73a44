"""An `exec:` seat: another program, asked one line of JSON for each of its turns."""

import json
import shlex
import sys
from contextlib import suppress
from typing import Any

from trackside.engine.refusal import Refusal
from trackside.games.game import Match
from trackside.support.workers.child import Child

_MAX_LINE_LENGTH = 4096
_ONE_LINE = "Answer each line with just one, the move. Print all else to standard error."


class ExecPlayer:
    """A running program that is called with a seat's view, and returns a typed move."""

    def __init__(self, command: str, match: Match, patience: float) -> None:
        self._match = match
        self._timeout_s = patience
        try:
            words = command if sys.platform == "win32" else shlex.split(command)
            self._child = Child(words, {}, quiet=False)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise Refusal(
                "bad-command",
                f"exec:{command} cannot be started: {cause}.",
                "Name a program and its arguments, as in `exec:python3 player.py`. "
                "No shell reads it.",
            ) from None

    def close(self) -> None:
        self._child.close()

    def __call__(self, view: Any) -> str:
        match, describe = self._match, self._match.map.game.outside_question
        table = {"map": match.map.info.id, "players": len(match.names), "options": match.options}
        question = json.dumps({**table, **(describe(view) if describe else {})})
        with self._child.within(self._timeout_s):
            received = self._exchange(f"{question}\n".encode())
        answer, ended, more = received.partition(b"\n")
        if len(answer) > _MAX_LINE_LENGTH:
            raise Refusal("bad-answer", "It wrote on and on without ending its line.", _ONE_LINE)
        if not ended:
            raise self._no_answer()
        if more.strip():
            raise Refusal("bad-answer", "It answered with more than one line.", _ONE_LINE)
        return answer.decode("utf-8-sig", errors="replace").strip()

    def _exchange(self, question: bytes) -> bytes:
        with suppress(OSError):  # if it has exited, the read below finds that out
            self._child.input.write(question)
            self._child.input.flush()
        received = b""
        while b"\n" not in received and len(received) <= _MAX_LINE_LENGTH:
            if not (more := self._child.output.read1()):
                break
            received += more
        return received

    def _no_answer(self) -> Refusal:
        if self._child.overran:
            return Refusal(
                "no-answer",
                f"It gave no answer within {self._timeout_s:g} s.",
                "End each answer with a newline and flush it, or allow more with `--timeout`.",
            )
        return Refusal(
            "no-answer",
            f"It {self._child.close()} before it answered.",
            "It is started once, and must answer line after line until its input ends.",
        )

"""Variables such as `${HOME}` in the values of settings."""

import os
import re
from collections import ChainMap
from pathlib import Path

from dotenv.variables import Atom, Variable, parse_variables

_MAX_VALUE_LENGTH = 4096
# As dotenv, a POSIX shell, PowerShell and cmd write one.
VARIABLE = re.compile(r"\$\{[\w:]*\}?|\$\(\w+\)?|\$(?i:env:)?[^\W\d]\w*|%[^\W\d][\w()]*%")


class Variables:
    """Expands variables from the environment or, failing that, from earlier lines of `.env`."""

    def __init__(self, secret: str) -> None:
        self._secret = secret  # kept out of other settings, as those are printed
        self._lines: dict[str, str] = {}
        self._known = ChainMap({k: v for k, v in os.environ.items() if v}, self._lines)

    def define(self, name: str, written: str) -> str:
        """Stores and returns a line's value, with `${NAME}` and `${NAME:-default}` expanded."""
        pieces = [self._resolve(piece) for piece in parse_variables(written)]
        # Lines that each repeat the one before would fill the memory.
        too_long = sum(map(len, pieces)) > _MAX_VALUE_LENGTH
        self._lines[name] = written if too_long else "".join(pieces)
        return self._lines[name]

    def _resolve(self, piece: Atom) -> str:
        # An unset one stays, to be refused: dotenv would turn `${DATA}/games.db` into `/games.db`.
        if isinstance(piece, Variable):
            unset = piece.name not in self._known and piece.default is None
            if unset or piece.name.upper() == self._secret:
                return f"${{{piece.name}}}"
        return piece.resolve(self._known)


def not_expanded(variable: str) -> str:
    """Returns the cause for a refusal of a setting that still holds this variable."""
    rule = "only `${NAME}` is, in `.env`, and only if NAME is set"
    return f"holds `{variable}`, which is not expanded: {rule}"


def exists(path: str | Path) -> bool:
    """Whether a path exists. Unlike `Path.exists`, it expands `~` and never raises."""
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111


def unexpanded_in(path: Path) -> str | None:
    """The first variable in the part of a path that does not exist yet."""
    for depth, part in enumerate(path.parts, 1):
        if (found := VARIABLE.search(part)) and not exists(Path(*path.parts[:depth])):
            return found[0]
    return None

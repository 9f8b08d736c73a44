"""Sets up logging, and redacts tokens and hands from it at every level."""

import logging
import re
from traceback import format_tb
from typing import Any

from pydantic import SecretStr

_HIDDEN = "[hidden]"
# Each group is kept, and the rest of its match is hidden.
_SECRET_PATTERNS = (
    r"(/(?:webhooks|interactions)/\d+/)[^\s/?'\"]+",  # an interaction's token
    r"(://)[^\s/@]+(?=@)",  # a proxy's password
    r"(\b(?:exception=\w+|result=)).*",  # how asyncio describes a task
)


def start_logging(level: str, token: SecretStr | None = None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    wanted = logging.getLevelNamesMapping()[level]
    # Only we go below INFO. There the libraries log whole messages and rows, hands included.
    logging.basicConfig(level=max(wanted, logging.INFO), handlers=[handler])
    logging.getLogger("trackside").setLevel(wanted)


class RedactingFormatter(logging.Formatter):
    """Hides tokens, passwords and task results, which libraries may log."""

    def __init__(self, token: SecretStr | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token.get_secret_value() if token else ""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for pattern in _SECRET_PATTERNS:
            text = re.sub(pattern, rf"\1{_HIDDEN}", text)
        return text.replace(self._token, _HIDDEN) if self._token else text

    def formatException(self, ei: Any) -> str:
        """Returns the traceback and type. Only an `OSError` keeps its message."""
        error = ei[1]
        while cause := getattr(error, "__cause__", None):  # discord.py wraps a command's error
            error = cause
        words = f": {error}" if isinstance(error, OSError) else ""
        frames = format_tb(getattr(error, "__traceback__", None))
        return f"{''.join(frames)}{type(error).__name__}{words}"

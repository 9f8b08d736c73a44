"""The log, which holds no token and no hand at any level."""

import logging
import re
from traceback import format_tb
from typing import Any

from pydantic import SecretStr

_HIDDEN = "[hidden]"
_BEFORE_A_SECRET = (
    r"(/(?:webhooks|interactions)/\d+/)[^\s/?'\"]+",  # an interaction's token
    r"(://)[^\s/@]+(?=@)",  # a proxy's password
    r"(\b(?:exception=\w+|result=)).*",  # how asyncio describes a task
)


def start_logging(level: str, token: SecretStr | None = None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(token))
    wanted = logging.getLevelNamesMapping()[level]
    # Only we go below INFO. There the libraries log whole messages and rows, hands included.
    logging.basicConfig(level=max(wanted, logging.INFO), handlers=[handler])
    logging.getLogger("trackside").setLevel(wanted)


class DiscreetFormatter(logging.Formatter):
    """For what the libraries log, which is not written with our secrets in mind."""

    def __init__(self, token: SecretStr | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token.get_secret_value() if token else ""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for pattern in _BEFORE_A_SECRET:
            text = re.sub(pattern, rf"\1{_HIDDEN}", text)
        return text.replace(self._token, _HIDDEN) if self._token else text

    def formatException(self, ei: Any) -> str:
        """Its place and kind, but not its words, unless they are the system's."""
        error = ei[1]
        while cause := getattr(error, "__cause__", None):  # discord.py wraps a command's error
            error = cause
        words = f": {error}" if isinstance(error, OSError) else ""
        frames = format_tb(getattr(error, "__traceback__", None))
        return f"{''.join(frames)}{type(error).__name__}{words}"

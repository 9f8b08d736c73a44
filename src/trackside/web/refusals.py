"""The live board's own refusals, and any refusal as a page shows it."""

from trackside.engine.refusal import Refusal
from trackside.engine.user_action import UserAction, worded
from trackside.web.text import Line, lines
from trackside.wording.commands import command_or_button


def busy() -> Refusal:
    return Refusal("busy", "The live board is busy.", "Try again, or play on in Discord.")


def fault() -> Refusal:
    return Refusal("fault", "Something went wrong on my side.", "Try again, or play on in Discord.")


def refusal_lines(refusal: Refusal) -> list[Line]:
    return lines(worded(refusal.why, _word), worded(refusal.remedy, _word))


def _word(value: object) -> str:
    if isinstance(value, UserAction):
        return f"{command_or_button(value)} (in Discord)"
    return str(value)

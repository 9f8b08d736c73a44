"""Refusals as Discord shows them: with the slash command or the button that would help."""

from datetime import datetime

from trackside.bot.views.times import stamp
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import UserAction, worded

_BUTTONS = UserAction.START, UserAction.DRAFT, UserAction.AGREE, UserAction.REVIEW
_COMMANDS = {UserAction.ADD_COMPUTER: "computer", UserAction.FORGET: "forget-me"}


def words_of(refusal: Refusal) -> str:
    return f"⚠️ {worded(refusal.why, _word)}\n{worded(refusal.remedy, _word)}"


def _word(value: object) -> str:
    if isinstance(value, UserAction) and value not in _BUTTONS:
        return f"`/{_COMMANDS.get(value, value.name.lower())}`"
    return stamp(value.timestamp(), "R") if isinstance(value, datetime) else str(value)

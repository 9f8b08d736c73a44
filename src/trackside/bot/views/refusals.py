"""Refusals as Discord shows them: with the slash command or the button that would help."""

from datetime import datetime

from trackside.bot.views.times import stamp
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import UserAction, worded
from trackside.wording.commands import command_or_button


def words_of(refusal: Refusal) -> str:
    return f"⚠️ {worded(refusal.why, _word)}\n{worded(refusal.remedy, _word)}"


def _word(value: object) -> str:
    if isinstance(value, UserAction):
        return command_or_button(value)
    return stamp(value.timestamp(), "R") if isinstance(value, datetime) else str(value)

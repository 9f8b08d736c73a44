"""Times and vacations in words. Discord shows a time stamp in each reader's own zone."""

from trackside.tables.model.facts import Vacation
from trackside.tables.model.preferences.profile import VACATION_DAYS


def stamp(moment: float, style: str) -> str:
    return f"<t:{int(moment)}:{style}>"


def days_left(vacation: Vacation) -> str:
    words = f"{vacation.days_left} of this year's {VACATION_DAYS} days left"
    if vacation.next_years is None:
        return words
    return f"{words}, and {vacation.next_years} of next year's"


def vacation_status(vacation: Vacation) -> str:
    """Whether somebody is on vacation, as it would follow their name."""
    if vacation.until is None:
        return f"is back from vacation, with {days_left(vacation)}"
    return f"is on vacation until {stamp(vacation.until, 'f')}, with {days_left(vacation)}"

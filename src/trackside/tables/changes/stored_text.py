"""Replacing a user in news that was stored as text: by an earlier release, for Discord."""

import re
from collections.abc import Collection
from dataclasses import replace

from trackside.renderer.players import plain
from trackside.tables.model.facts import Line, UndoAsked
from trackside.tables.model.notices import Notice, Post, WatcherPost


def replaced(
    lines: tuple[Line, ...], names: Collection[str], new: str, user_id: int | None = None
) -> tuple[Line, ...]:
    """The lines with a new name for these names in bold, and for any mention of that user."""
    forms = [*(re.escape(f"**{plain(name)}**") for name in names), f"<@{user_id}>"]

    def in_text(text: str) -> str:
        return re.sub("|".join(forms), lambda _: f"**{plain(new)}**", text)

    def in_line(line: Line) -> Line:
        if isinstance(line, UndoAsked):
            move = tuple(in_text(each) if isinstance(each, str) else each for each in line.move)
            return replace(line, move=move)
        return in_text(line) if isinstance(line, str) else line

    return tuple(map(in_line, lines))


def replaced_in(notice: Notice, names: Collection[str], new: str) -> Notice:
    if isinstance(notice, Post | WatcherPost):
        return replace(notice, lines=replaced(notice.lines, names, new))
    return notice

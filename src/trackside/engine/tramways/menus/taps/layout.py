"""Fitting a screen to the live board."""

from collections.abc import Iterable
from dataclasses import replace

from trackside.engine.draft import Choice, notes_among
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.menus.screens import lines_of


def outcome_first(preview: Iterable[str]) -> list[str]:
    """A preview's lines with its title and its total first, as a phone shows only a few."""
    return sorted(preview, key=lambda line: not line.startswith("**"))


def on_board(
    shown: Screen, text: str, targets: Iterable[Choice] = (), lines: Iterable[str] | None = None
) -> Screen:
    """A screen with its text and its targets, and perhaps with other lines for a prompt."""
    said = list(filter(None, lines_of(shown.draft) if lines is None else lines))
    prompt, notes = "\n".join(said), notes_among(said)
    draft = replace(shown.draft, prompt=prompt, notes=notes, text=text, targets=tuple(targets))
    return replace(shown, draft=draft)

"""A draft's text: the move so far, then perhaps `@` and the junction or row being looked at.

A plan is previewed by a text of its own: `plan`, its lines, `@` and the hub to come.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import Move
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.notation.parser import parse
from trackside.engine.trans_america.rules.legality import check_move


@dataclass(frozen=True, slots=True)
class DraftText:
    """A draft's text in its parts, and what else its step has the picture show."""

    move: Move | None
    cursor: str
    planned: tuple[Line, ...] | None = None
    proposals: tuple[Move, ...] = ()  # `move` is one of them
    focus: tuple[Junction, ...] = ()  # what the step's buttons name, which a close-up holds
    beyond: tuple[Junction, ...] = ()  # other places that it names, besides the player's cities


def plan_draft(hub: Junction | None, lines: Iterable[Line]) -> str:
    return f"plan {' '.join(map('-'.join, lines))}@{hub or ''}"


def is_plan(text: str) -> bool:
    return text.startswith("plan ")


def read_draft_text(setup: Setup, view: SeatView, text: str) -> DraftText:
    written, _, cursor = text.partition("@")
    if is_plan(written):
        named = set(written.split())
        return DraftText(None, cursor, tuple(k for k in setup.board.costs if "-".join(k) in named))
    if not written:
        return DraftText(None, cursor)
    return DraftText(
        check_move(setup, view.position, view.seat, parse(setup, view, written)), cursor
    )

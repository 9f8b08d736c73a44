"""The log and the replay as private messages. They draw: call them off the loop."""

import re
from collections.abc import Sequence

from discord import ButtonStyle

from trackside.bot.views.controls import (
    LAST_PAGE,
    MAX_OPTIONS,
    Button,
    Click,
    Row,
    Select,
    cut,
    option,
)
from trackside.bot.views.message import PAGE_LENGTH, Attachment, Message, page_heading, pages
from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.tables.model import history
from trackside.tables.model.table import Table
from trackside.wording.history import History, ToldScene
from trackside.wording.log import entry_in_words, order_of_play, told

_MARK = "🔻 **Since your last turn** 🔻"
_SIZE = re.compile(r"^-?#+ ")  # of a heading, or of small print
_MAX_MISSED_LINES = 6
_MAX_MISSED_LENGTH = 450


def log(
    known: History, page: int, earlier: int | None = None, reader: Seat | None = None
) -> Message:
    """A page of the log, with a button for the id of an earlier game.

    A page below 0 means the one that has the mark of the reader's last turn, or else the latest.
    """
    (table := known.table).check_begun()

    def paged() -> tuple[list[str], int]:
        parts = pages("\n".join(log_lines(known, reader)), PAGE_LENGTH)
        marked = (n for n, part in enumerate(parts) if _MARK in part.split("\n"))
        return parts, next(marked, len(parts) - 1)

    decided = None if reader is None else table.row.seats[reader].last_decision
    parts, opening = known.derived((reader, decided, table.row.status), paged)
    last = len(parts) - 1
    page = opening if page < 0 else min(page, last)
    heading = page_heading(f"Log of {table.title}", page, last)
    rows = [_steps(Click("log", table.row.id), page, last)] if last else []
    if earlier:
        rows.append([Button("Previous game", Click("log", earlier, text=LAST_PAGE))])
    return Message(f"{heading}\n{parts[page]}", rows=rows)


def replay(known: History, place: int, move: int | None = None, at_venue: bool = True) -> Message:
    table = known.table
    scenes, place = known.scenes, find_scene(known, place, move)
    scene, here = known.scene(place), Click("replay", table.row.id)
    rows: list[Row] = [_steps(here, place, len(scenes) - 1), *_rounds(here, scenes)]
    lines = [
        f"**Replay · move {scene.move} of {scenes[-1].move}**",
        cut("\n".join(known.lines_of(place)), PAGE_LENGTH // 2),
        f"-# {scene.presenter.standing(scene.view)}",
    ]
    buttons = []
    if at_venue and not table.row.venue.is_dm:
        buttons.append(Button("Show the table", Click("show", table.row.id, text=str(place))))
    if not table.row.status.is_open:
        buttons.append(Button("Make a GIF", Click("film", table.row.id), ButtonStyle.success))
    picture = Attachment.of(scene.presenter.picture(scene.view), "replay.png")
    return Message("\n".join(lines), [picture], [*rows, buttons] if buttons else rows)


def find_scene(known: History, place: int, move: int | None) -> int:
    """The place among a game's scenes of the one after a move, or else the given one."""
    known.table.check_begun()
    if not (scenes := known.scenes):
        why = "This game cannot be replayed: it is damaged, or from another release."
        raise Refusal("no-replay", why, "`/log` lists its moves.")
    if move is None:
        return min(place, len(scenes) - 1)
    if move > scenes[-1].move:
        why = f"The game has no move {move}."
        raise Refusal("no-such-move", why, f"Give a `move` from 0 to {scenes[-1].move}.")
    return next(number for number, scene in enumerate(scenes) if scene.move == move)


def log_lines(known: History, reader: Seat | None = None) -> list[str]:
    """The whole log in words; or as it was written, if this release cannot play it again."""
    table = known.table
    if not known.scenes:
        return [entry_in_words(table, entry) for entry in known.log]
    before, after = known.split_at(history.last_turn(table, known.log, reader))
    mark = [_MARK] if before and after and table.row.status.is_open else []
    return [order_of_play(table), *before, *mark, *after]


def missed_lines(table: Table, missed: Sequence[history.Told]) -> list[str]:
    """What has happened since a player's last turn: the first line of each of the latest things."""
    lines = [_SIZE.sub("", text.partition("\n")[0]) for text in told(table, missed)]
    shown = lines[-_MAX_MISSED_LINES:]
    while sum(map(len, shown)) > _MAX_MISSED_LENGTH:
        del shown[0]
    if not shown:
        return []
    heading = "**Since your last turn**"
    if len(shown) < len(lines):
        heading += f" (the last {len(shown)} of {len(lines)} lines of the log)"
    shown[-1] += "\n"  # which ends the quotation
    return [f"> -# {line}" for line in (heading, *shown)]


def _steps(here: Click, place: int, last: int) -> Row:
    targets = {"First": 0, "Back": place - 1, "Next": place + 1, "Last": last}
    return [
        Button(
            label,
            Click(here.action, here.table, text=str(max(0, target))),
            ButtonStyle.primary if label == "Next" else ButtonStyle.secondary,
            disabled=target == place or not 0 <= target <= last,
        )
        for label, target in targets.items()
    ]


def _rounds(here: Click, scenes: Sequence[ToldScene]) -> list[Row]:
    starts: dict[int, int] = {}
    for place, scene in enumerate(scenes):
        starts.setdefault(scene.round, place)
    options = [option(f"Round {n}" if n else "Set-up", str(at)) for n, at in starts.items()]
    return [Select("Go to a round", here, options[-MAX_OPTIONS:])] if len(options) > 1 else []

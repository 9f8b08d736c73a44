"""The review as a private message. It draws pictures: call it off the event loop."""

from collections.abc import Sequence, Set
from dataclasses import replace

from trackside.bot.views.controls import Button, Click, cut
from trackside.bot.views.message import MAX_MESSAGE_LENGTH, PAGE_LENGTH, Attachment, Message
from trackside.engine.game import Seat
from trackside.engine.words import counted
from trackside.renderer.chart import Flag, progress_chart
from trackside.tables.model.codec import read_private
from trackside.tables.model.table import Table
from trackside.tables.runtime.review_jobs import JudgedTurn
from trackside.tables.runtime.reviews import Progress, Verdict

_REASONS_IN_SHORT = 2
_AS_PLAYED = 10  # added to a turn's page, for the picture of the move that was played


def chart(table: Table, progress: Progress, remark: str, flags: Sequence[Flag] = ()) -> Message:
    game = table.map.game
    picture = progress_chart(progress.moments, table.match.cast, game.unit, flags)
    caption = (
        f"-# Chart: each score, had it been counted after each move. {game.chart_note}".strip()
    )
    caption += " The numbers mark these turns." * bool(flags)
    text = f"## Review of {table.title}\n{remark}\n{caption}"
    return Message(text, [Attachment.of(picture, "progress.png")])


def with_verdict(
    table: Table,
    progress: Progress,
    seat: Seat,
    verdict: Verdict,
    page: int = 0,
    reader: int | None = None,
    planned: Set[int] = frozenset(),
) -> Message:
    """The chart with the costliest turns in short; or on a later page, one of them in full.

    `reader` is a user, and `planned` has the places in the record of the moves that plans made.
    """
    threshold = table.map.game.calibration.threshold
    lessons = dict(enumerate((each for each in verdict.lessons if each.loss >= threshold), 1))
    as_played, number = page >= _AS_PLAYED, page % _AS_PLAYED

    def button(label: str, to: int, disabled: bool = False) -> Button:
        return Button(label, Click("lesson", table.row.id, text=str(to)), disabled=disabled)

    # A message's buttons must differ, so the disabled one names the page that is open.
    rows = [
        [
            button(f"See turn {n}" if n else "Chart", page if n == number else n, n == number)
            for n in (0, *lessons)
        ]
    ]
    if not (lesson := lessons.get(number)):
        message = _overview(table, progress, seat, verdict, lessons, reader)
        return replace(message, rows=rows if lessons else [])
    if lesson.played_draft:
        label = "Show the better move" if as_played else "Show my move"
        rows.append([button(label, number if as_played else number + _AS_PLAYED)])
    as_played &= bool(lesson.played_draft)
    return replace(_turn(table, number, lesson, as_played, lesson.turn.move in planned), rows=rows)


def _overview(
    table: Table,
    progress: Progress,
    seat: Seat,
    verdict: Verdict,
    lessons: dict[int, JudgedTurn],
    reader: int | None,
) -> Message:
    turns = [
        [_heading(table, number, each), *_moves(table, each), *_reasons(each)[:_REASONS_IN_SHORT]]
        for number, each in lessons.items()
    ]
    top, foot = _summary(table, verdict, len(lessons)), _change_of_hands(table, seat, reader)
    text = "\n".join([top, *(line for turn in turns for line in turn), *foot])
    if len(text) > PAGE_LENGTH:  # each turn's own page has the rest
        text = "\n".join([top, *(turn[0] for turn in turns), *foot])
    flags = [Flag(each.turn.move, seat, str(number)) for number, each in lessons.items()]
    return chart(table, progress, text, flags)


def _summary(table: Table, verdict: Verdict, shown: int) -> str:
    if not verdict.judged:
        return "There is no turn of yours to go through."
    text = f"The {_expert(table)} computer went through your {counted(verdict.judged, 'turn')}"
    if shown:
        these = "This one" if shown == 1 else f"These {shown}"
        text += f", knowing only what you knew. {these} cost you most.\n"
        text += "-# Each loss is an estimate: with other luck, your move might have done as well."
    else:
        text += ", and found nothing clearly better."
    if verdict.unjudged:
        text += f"\n-# It failed on {counted(verdict.unjudged, 'other turn')}."
    return text


def _change_of_hands(table: Table, seat: Seat, reader: int | None) -> list[str]:
    if all(gone.seat != seat for gone in table.row.departures):
        return []
    if reader is None or table.row.seats[seat].user_id == reader:
        return ["-# You shared this seat. Your line is for the whole game; the turns are your own."]
    return [f"-# Your seat passed to {table.cast[seat]}, so that line is yours too."]


def _turn(table: Table, number: int, lesson: JudgedTurn, as_played: bool, planned: bool) -> Message:
    whose = "your move" if as_played else f"{_expert(table)}'s move"
    caption = f"-# Picture: what you saw then, with a preview of {whose}."
    lines = [
        _heading(table, number, lesson),
        *_moves(table, lesson),
        *_reasons(lesson),
        *_source(table, lesson, planned),
    ]
    text = cut("\n".join(lines), MAX_MESSAGE_LENGTH - len(caption) - 1)
    view = read_private(table.match.rules, lesson.turn.view)
    draft = lesson.played_draft if as_played else lesson.draft
    picture = table.match.presenter.private_picture(view, draft)
    return Message(f"{text}\n{caption}", [Attachment.of(picture, f"turn-{number}.png")])


def _expert(table: Table) -> str:
    return f"`{table.map.game.levels[-1]}`"


def _heading(table: Table, number: int, lesson: JudgedTurn) -> str:
    game, turn = table.map.game, lesson.turn
    stage = f"Round {turn.round}" if turn.round else "Set-up"
    # Whole points only: the estimates are no better than that.
    loss = round(lesson.loss * game.calibration.scale)
    cost = counted(max(1, loss), game.unit.removesuffix("s"), game.unit)
    return (
        f"**{number}. {'About' if loss else 'Less than'} {cost} lost.** "
        f"{stage}, move {turn.move + 1} of the game."
    )


def _moves(table: Table, lesson: JudgedTurn) -> list[str]:
    view = read_private(table.match.rules, lesson.turn.view)
    played, better = table.match.presenter.tell_both(view, lesson.turn.played, lesson.better)
    if played == better:  # only the notation tells them apart
        played, better = f"{played}: `{lesson.turn.played}`", f"{better}: `{lesson.better}`"
    return [f"You played: {played}", f"{_expert(table)} would have played: {better}"]


def _reasons(lesson: JudgedTurn) -> list[str]:
    return [f"• {reason}" for reason in lesson.reasons]


def _source(table: Table, lesson: JudgedTurn, planned: bool) -> list[str]:
    """A line that says so if the bot suggested or made the move that it now faults."""
    further = f"{_expert(table)} looks further ahead."
    if planned:
        return [f"I made this move for your plan. A plan only follows its orders; {further}"]
    if lesson.proposal:
        mine = "my own advice" if lesson.proposal == 1 else f"my proposal {lesson.proposal}"
        return [f"Your move was {mine}. Proposals are a quick judgment; {further}"]
    return []

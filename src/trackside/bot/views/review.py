"""The review as a private message. It draws pictures: call it off the event loop."""

from collections.abc import Sequence
from dataclasses import replace

from trackside.bot.views.controls import Button, Click
from trackside.bot.views.message import Attachment, Message
from trackside.engine.game import Seat
from trackside.engine.words import counted
from trackside.renderer.chart import Flag, progress_chart
from trackside.tables.model.codec import read_private
from trackside.tables.model.table import Table
from trackside.tables.runtime.review_jobs import Lesson
from trackside.tables.runtime.reviews import Progress, Verdict


def chart(table: Table, progress: Progress, remark: str, flags: Sequence[Flag] = ()) -> Message:
    game = table.map.game
    picture = progress_chart(progress.moments, table.match.cast, game.unit, flags)
    text = f"## Review of {game.title}: {table.map.info.name}\n{remark}"
    return Message(text, [Attachment.of(picture, "progress.png")])


def with_verdict(
    table: Table, progress: Progress, seat: Seat, verdict: Verdict, page: int = 0
) -> Message:
    """The chart with the costliest turns in words; or on a later page, the picture of one."""
    lessons = dict(enumerate(verdict.lessons, 1))
    if lesson := lessons.get(page):
        picture = _picture(table, page, lesson)
        message = Message(_words(table, page, lesson), [picture])
    else:
        flags = [Flag(each.turn.move, seat, str(number)) for number, each in lessons.items()]
        lines = [_summary(table, verdict), *(_words(table, *each) for each in lessons.items())]
        if any(gone.seat == seat for gone in table.row.departures):
            lines.append(f"-# Your seat changed hands. Its line is that of {table.cast[seat]}.")
        message = chart(table, progress, "\n".join(lines), flags)
    buttons = [
        Button(
            f"See turn {number}" if number else "Chart",
            Click("lesson", table.row.id, text=str(number)),
            disabled=number == page,
        )
        for number in (0, *lessons)
    ]
    return replace(message, rows=[buttons] if lessons else [])


def _summary(table: Table, verdict: Verdict) -> str:
    if not verdict.judged:
        return "There is no turn of yours to go through."
    expert, shown = table.map.game.levels[-1], len(verdict.lessons)
    text = f"The `{expert}` computer went through your {counted(verdict.judged, 'turn')}"
    if shown:
        these = "This one" if shown == 1 else f"These {shown}"
        text += f", knowing only what you knew. {these} cost you most.\n"
        text += "-# Costs are its estimates, and it can be wrong."
    else:
        text += ", and found nothing clearly better."
    if verdict.unjudged:
        text += f"\n-# It failed on {counted(verdict.unjudged, 'other turn')}."
    return text


def _words(table: Table, number: int, lesson: Lesson) -> str:
    game, turn = table.map.game, lesson.turn
    stage = f"Round {turn.round}" if turn.round else "Set-up"
    view = read_private(table.match.rules, turn.view)
    played, better = (
        table.match.presenter.tell_move(view, m) for m in (turn.played, lesson.better)
    )
    return (
        f"**{number}. About {lesson.loss:.1f} {game.unit} lost.** "
        f"{stage}, move {turn.move + 1} of the game.\nYou played: {played}\n"
        f"`{game.levels[-1]}` would have played: {better}"
    )


def _picture(table: Table, number: int, lesson: Lesson) -> Attachment:
    view = read_private(table.match.rules, lesson.turn.view)
    picture = table.match.presenter.private_picture(view, lesson.draft)
    return Attachment.of(picture, f"turn-{number}.png")

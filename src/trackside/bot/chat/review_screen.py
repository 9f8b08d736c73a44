"""The review as a private message. It draws pictures: call it off the event loop."""

from discord import Embed

from trackside.bot.chat.message import Attachment, Message
from trackside.bot.tables.codec import decode
from trackside.bot.tables.hindsight import Lesson
from trackside.bot.tables.reviews import Progress, Verdict
from trackside.bot.tables.table import Table
from trackside.engine.game import Seat
from trackside.engine.words import counted
from trackside.renderer.chart import Flag, progress_chart


def chart_only(table: Table, progress: Progress, remark: str) -> Message:
    return _message(table, [remark], [_chart(table, progress, [])])


def with_verdict(table: Table, progress: Progress, seat: Seat, verdict: Verdict) -> Message:
    lessons = list(enumerate(verdict.lessons, 1))
    expert, turns = table.map.game.levels[-1], counted(verdict.judged, "turn")
    if lessons:
        most = "the one that" if len(lessons) == 1 else f"the {len(lessons)} that"
        lines = [
            f"`{expert}` went through your {turns}, knowing only what you knew. "
            f"Here {'is' if len(lessons) == 1 else 'are'} {most} cost you most.",
            "-# Costs are its estimates, and it can be wrong.",
        ]
    elif verdict.judged:
        lines = [f"`{expert}` went through your {turns}, and found nothing clearly better."]
    else:
        lines = ["There is no turn of yours to go through."]
    if verdict.unjudged:
        lines.append(f"-# It failed on {counted(verdict.unjudged, 'other turn')}.")
    flags = [Flag(lesson.turn.move, seat, str(number)) for number, lesson in lessons]
    cards = [_chart(table, progress, flags), *(_lesson(table, *each) for each in lessons)]
    return _message(table, lines, cards)


def _chart(table: Table, progress: Progress, flags: list[Flag]) -> tuple[Embed, Attachment]:
    picture = progress_chart(progress.moments, table.match.cast, table.map.game.unit, flags)
    return Embed(), Attachment.of(picture, "progress.png")


def _lesson(table: Table, number: int, lesson: Lesson) -> tuple[Embed, Attachment]:
    game, match, turn = table.map.game, table.match, lesson.turn
    stage = f"Round {turn.round}" if turn.round else "Set-up"
    embed = Embed(
        title=f"{number}. {stage}, move {turn.move + 1}: about {lesson.loss:.1f} {game.unit}",
        description=f"You played `{turn.played}`.\n"
        f"`{game.levels[-1]}` would have played `{lesson.better}`, as in the picture.",
    )
    view = decode(match.rules.private_type, turn.view)
    picture = match.presenter.private_picture(view, lesson.draft)
    return embed, Attachment.of(picture, f"turn-{number}.png")


def _message(table: Table, lines: list[str], cards: list[tuple[Embed, Attachment]]) -> Message:
    # In embeds, each picture stays whole and beside its words. Bare ones are cropped to a grid.
    embeds = [embed.set_image(url=f"attachment://{file.name}") for embed, file in cards]
    title = f"## Review of {table.map.game.title}: {table.map.info.name}"
    return Message("\n".join([title, *lines]), [file for _, file in cards], embeds=embeds)

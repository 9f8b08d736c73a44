"""The board, a hand and the tables' notices as messages. Most draw: call them off the loop."""

from discord import ButtonStyle

from trackside.bot.views.controls import LAST_PAGE, Button, Click, Row
from trackside.bot.views.guides import rules_button
from trackside.bot.views.lobby import lobby
from trackside.bot.views.message import RECORD_ATTACHED, Attachment, Message, mentions
from trackside.bot.views.news import ASKED, news
from trackside.bot.views.reminders import clock_lines, reminder_text, table_link
from trackside.engine.game import PrivateView, PublicView
from trackside.engine.words import listed
from trackside.tables.changes.votes import open_questions
from trackside.tables.model.codec import read_private, read_public
from trackside.tables.model.notices import (
    HandNotice,
    Post,
    PrivateNotice,
    Question,
    Reminder,
    WatcherPost,
    subject_of,
)
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Table

_ANSWERS: dict[Question, dict[str, str]] = {
    "undo": {"Agree": "agree", "Decline": "decline"},
    "pause": {"Agree": "agree", "Decline": "decline"},
    "end": {"Agree": "agree", "Decline": "decline"},
    "offer": {"Take the seat": "accept", "Let a computer play": "standin", "Withdraw": "withdraw"},
    "resume": {"Resume": "resume"},
    "back": {"Take my seat back": "resume"},
    "join": {"Join the rematch": "join"},
}


_WITHOUT_NAMES: dict[Question, str] = {
    "undo": "A player asks to take back their last move, and all that followed. Do you agree?",
    "pause": "A player asks to pause the game. Do you agree?",
    "end": "A player asks to end the game, so that nobody wins. Do you agree?",
    "offer": "A seat in this game is on offer. Joining brings you DMs and pings.",
    "resume": "The game is paused.",
    "back": "A computer keeps your seat until you take it back.",
    "join": "A player asks for a rematch. Joining brings you DMs and pings.",
}


def game_buttons(table: Table) -> list[Row]:
    table_id = table.row.id
    if table.row.status is not Status.PLAYING:
        review = Button("Review", Click("review", table_id), ButtonStyle.primary)
        return [
            [
                Button("Rematch", Click("rematch", table_id), ButtonStyle.success),
                *([review] if table.match.reviewable else []),
                Button("Replay", Click("replay", table_id, text="0")),
                Button("Log", Click("log", table_id, text=LAST_PAGE)),
            ]
        ]
    play = Button("Play", Click("play", table_id), ButtonStyle.primary)
    return [[play, Button("My hand", Click("hand", table_id)), rules_button(table.map.game)]]


def _answers(table: Table, letter: Post) -> list[Row]:
    if letter.question is None:
        return []
    subject = subject_of(letter.question, letter.seat)
    if subject not in open_questions(table.row):
        return []
    answers = _ANSWERS[letter.question]
    if letter.question == "offer" and not table.row.seats[letter.seat].present:
        answers = {label: action for label, action in answers.items() if action != "standin"}
    return [
        [
            Button(
                label,
                Click(action, table.row.id, letter.version, subject),
                ButtonStyle.secondary if place else ButtonStyle.success,
            )
            for place, (label, action) in enumerate(answers.items())
        ]
    ]


def post(table: Table, letter: Post, record: str | None) -> Message:
    view = _view_of(table, letter)
    lines = [*news(table, letter.lines, view), *_whose_turn(table, letter, view)]
    attachments = _drawn(table, view)
    if record is not None:
        lines.append(f"{RECORD_ATTACHED}`/new` opens another game.")
        name = f"{table.map.info.id}-{table.row.id}.json"
        attachments.append(Attachment(name, record.encode(), "The record of this game"))
    playable = letter.buttons and table.row.status is Status.PLAYING
    rows = game_buttons(table) if playable or letter.record else []
    return Message(
        "\n".join(lines), attachments, _answers(table, letter) or rows, pings=letter.pings
    )


def _whose_turn(table: Table, post: Post, view: PublicView | None) -> list[str]:
    if not post.waiting:
        return []
    task = post.task if view is None else table.match.presenter.task(view)
    # A post that comes late has no deadline for a turn that is already played.
    seats = table.row.seats
    current = (n for n in table.row.waiting if (seats[n].waiting_since or 0) <= post.version)
    players = listed(mentions([user]) for user in post.waiting)
    return [f"{players} Your turn: {task}.", *clock_lines(table, current)]


def closed_question(subject: str) -> str | None:
    """The line that replaces a question put to the table. Other posts keep their text."""
    what = ASKED.get(subject.partition(".")[0])
    return what and f"-# The question whether to {what} is no longer open."


def text_without_names(table: Table, letter: Post) -> str:
    """What a post can still say when a server's filter has blocked its lines."""
    asked = (
        [f"{mentions(letter.pings)} {_WITHOUT_NAMES[letter.question]}"] if letter.question else []
    )
    return "\n".join([*asked, *_whose_turn(table, letter, _view_of(table, letter))])


def reminder(table: Table, letter: Reminder) -> Message:
    if letter.private:
        return Message(reminder_text(table, letter))
    return Message(reminder_text(table, letter), rows=game_buttons(table), pings=[letter.user_id])


def private_notice(table: Table, letter: PrivateNotice) -> Message:
    return Message("\n".join([*news(table, [letter.text]), table_link(table)]))


def watcher_post(table: Table, letter: WatcherPost) -> Message:
    view = _view_of(table, letter)
    lines = *news(table, letter.lines, view), table_link(table)
    stop = Button("Stop watching", Click("unwatch", table.row.id))
    rows = [[stop]] if table.row.status.is_open else []
    return Message("\n".join(lines), _drawn(table, view), rows)


def _view_of(table: Table, notice: Post | WatcherPost) -> PublicView | None:
    return None if notice.view is None else read_public(table.match.rules, notice.view)


def _drawn(table: Table, view: PublicView | None) -> list[Attachment]:
    return [] if view is None else [Attachment.of(table.match.presenter.picture(view))]


def board(table: Table) -> Message:
    if table.row.snapshot is None:
        return lobby(table, with_picture=True)
    view, match = table.public_view(), table.match
    lines = [match.presenter.standing(view)]
    if table.row.waiting:
        lines.append(f"To move: {listed(str(match.cast[seat]) for seat in table.row.waiting)}")
        lines += clock_lines(table, table.row.waiting)
        if table.row.paused:
            lines.append("⏸️ The game is paused. Any player can `/resume` it.")
        kept = [str(player) for seat, player in enumerate(match.cast) if table.is_kept(seat)]
        if kept:
            lines.append(f"-# 🤖 A computer plays for {listed(kept)}.")
    elif table.row.status is Status.ENDED:
        lines.append("This game was ended early.")
    else:
        winners = match.rules.result(table.state).winners
        lines.append(f"Won by {listed(str(match.cast[seat]) for seat in winners)}")
    picture = Attachment.of(match.presenter.picture(view))
    return Message("\n".join(lines), [picture], game_buttons(table))


def hand(table: Table, view: PrivateView) -> Message:
    presenter = table.match.presenter
    pictures = enumerate(presenter.hand_pictures(view), 1)
    return Message(
        presenter.hand(view), [Attachment.of(each, f"hand-{n}.png") for n, each in pictures]
    )


def hand_notice(table: Table, letter: HandNotice) -> Message:
    message = hand(table, read_private(table.match.rules, letter.view))
    where = f"-# {table.map.game.title} in <#{table.row.channel_id}>"
    return Message(f"{message.text}\n{where}", message.attachments)

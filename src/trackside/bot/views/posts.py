"""The board, a hand and the channel's posts as messages. Most draw: call them off the loop."""

from collections.abc import Sequence

from discord import ButtonStyle

from trackside.bot.views.controls import LAST_PAGE, Button, Click, Row
from trackside.bot.views.guides import rules_button
from trackside.bot.views.lobby import lobby
from trackside.bot.views.message import (
    PAGE_LENGTH,
    RECORD_ATTACHED,
    Attachment,
    Message,
    mentions,
    page_heading,
    pages,
)
from trackside.bot.views.news import ASKED, news
from trackside.bot.views.picture_cache import public_picture
from trackside.bot.views.reminders import clock_lines, reminder_text, title_line
from trackside.engine.game import PrivateView, PublicView
from trackside.engine.words import listed
from trackside.renderer.presenter import Pointer
from trackside.tables.changes.votes import open_questions
from trackside.tables.model.codec import read_public
from trackside.tables.model.facts import Scores, StillPaused
from trackside.tables.model.notices import (
    Pointing,
    Post,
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
    "invite": {"Accept": "join", "Decline": "uninvite"},
    "start": {"Start": "start"},
    "idle": {"Keep it open": "linger"},
}


_WITHOUT_NAMES: dict[Question, str] = {
    "undo": "A player asks to take back their last move, and all that followed. Do you agree?",
    "pause": "A player asks to pause the game. Do you agree?",
    "end": "A player asks to end the game, so that nobody wins. Do you agree?",
    "offer": "A seat in this game is on offer. Joining brings you DMs and pings.",
    "resume": "The game is paused.",
    "back": "A computer keeps your seat until you take it back.",
    "join": "A player asks for a rematch. Joining brings you DMs and pings.",
    "invite": "You are invited to this table. Joining brings you DMs and pings.",
    "start": "You can start the game.",
    "idle": "This lobby is about to close.",
}


def game_buttons(table: Table) -> list[Row]:
    if table.row.status is not Status.PLAYING:
        rematch = Button("Rematch", Click("rematch", table.row.id), ButtonStyle.success)
        return [[rematch, *past_game_buttons(table)]]
    return [[play_button(table), hand_button(table), rules_button(table.map.game)]]


def past_game_buttons(table: Table) -> list[Button]:
    review = Button("Review", Click("review", table.row.id), ButtonStyle.primary)
    return [
        *([review] if table.match.reviewable else []),
        Button("Replay", Click("replay", table.row.id, text="0")),
        log_button(table),
    ]


def play_button(table: Table) -> Button:
    return Button("Play", Click("play", table.row.id), ButtonStyle.primary)


def hand_button(table: Table) -> Button:
    return Button("My hand", Click("hand", table.row.id))


def log_button(table: Table) -> Button:
    return Button("Log", Click("log", table.row.id, text=LAST_PAGE))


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


def post(
    table: Table, letter: Post, record: str | None, board: Sequence[Attachment] = ()
) -> Message:
    """A post, with the public board unless it is given another."""
    view = view_in(table, letter)
    passing = [line for line in letter.lines if isinstance(line, Scores | StillPaused)]
    lasting = news(table, (line for line in letter.lines if line not in passing))
    standing = news(table, passing, view)
    lines = [*lasting, *standing, *_whose_turn(table, letter, view)]
    attachments = list(board) or drawn(table, view, letter.pointing)
    if record is not None:
        lines.append(f"{RECORD_ATTACHED}`/new` opens another game.")
        name = f"{table.map.info.id}-{table.row.id}.json"
        attachments.append(Attachment(name, record.encode(), "The record of this game"))
    playable = letter.buttons and table.row.status is Status.PLAYING
    rows = _answers(table, letter) or (game_buttons(table) if playable or letter.record else [])
    short = "\n".join(lasting + standing[:1] * letter.ends_round) or "-# The game has gone on."
    return Message("\n".join(lines), attachments, rows, pings=letter.pings, shrinks_to=short)


def _whose_turn(table: Table, post: Post, view: PublicView | None) -> list[str]:
    if not post.waiting:
        return []
    task = post.task if view is None else table.match.presenter.task(view)
    # A post that comes late has no deadline for a turn that is already played.
    seats = table.row.seats
    current = (n for n in table.row.waiting if (seats[n].waiting_since or 0) <= post.version)
    players = "🔔" if table.row.venue.is_dm else listed(mentions([user]) for user in post.waiting)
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
    return "\n".join([*asked, *_whose_turn(table, letter, view_in(table, letter))])


def reminder(table: Table, letter: Reminder) -> Message:
    if letter.private:
        return Message(reminder_text(table, letter), rows=[[play_button(table)]], opens=table)
    return Message(reminder_text(table, letter), rows=game_buttons(table), pings=[letter.user_id])


def view_in(table: Table, notice: Post | WatcherPost) -> PublicView | None:
    return None if notice.view is None else read_public(table.match.rules, notice.view)


def drawn(
    table: Table, view: PublicView | None, pointing: Pointing | None = None
) -> list[Attachment]:
    if view is None:
        return []
    presenter = table.presenter_after(pointing.departures) if pointing else table.match.presenter
    if pointing and pointing.places and isinstance(presenter, Pointer):
        return [Attachment.of(presenter.picture_of(view, pointing.places, pointing.close_up))]
    return [Attachment.of(public_picture(table.match.rules, presenter, view))]


def board(table: Table) -> Message:
    if table.row.snapshot is None:
        return lobby(table, with_picture=True)
    view, presenter = table.public_view(), table.match.presenter
    which = [title_line(table)] * table.row.venue.is_dm  # as servers' boards come there too
    text = "\n".join([presenter.standing(view), *status_lines(table), *which])
    return Message(text, drawn(table, view), game_buttons(table), opens=table)


def board_in_words(table: Table, page: int) -> Message:
    """A page of all that the board shows, with no picture."""
    if table.row.snapshot is None:
        return lobby(table, with_picture=False)
    words = table.match.presenter.in_words(table.public_view())
    parts = pages("\n".join([*status_lines(table), words]), PAGE_LENGTH)
    page, last = page % len(parts), len(parts) - 1
    heading = page_heading(table.title, page, last)
    onward = Click("words", table.row.id, text=str(page + 1))
    more = [[Button("Next page" if page < last else "First page", onward)]] if last else []
    return Message(f"{heading}\n{parts[page]}", rows=[*more, *game_buttons(table)], opens=table)


def status_lines(table: Table) -> list[str]:
    """Who is to move, and until when; or how the game ended."""
    row, cast = table.row, table.cast
    if row.status is Status.ENDED:
        return ["This game was ended early."]
    if not row.waiting:
        winners = table.match.rules.result(table.state).winners
        return [f"Won by {listed(str(cast[seat]) for seat in winners)}"]
    lines = [f"To move: {listed(str(cast[seat]) for seat in row.waiting)}"]
    lines += clock_lines(table, row.waiting)
    if row.paused:
        lines.append("⏸️ The game is paused. Any player can `/resume` it.")
    if kept := [str(player) for seat, player in enumerate(cast) if table.is_kept(seat)]:
        lines.append(f"-# 🤖 A computer plays for {listed(kept)}.")
    return lines


def hand(table: Table, view: PrivateView) -> Message:
    rows = [[play_button(table)]] if table.row.status is Status.PLAYING else []
    return Message(table.match.presenter.hand(view), hand_picture(table, view), rows, opens=table)


def hand_picture(table: Table, view: PrivateView) -> list[Attachment]:
    pictures = table.match.presenter.hand_pictures(view)
    return [Attachment.of(each, "hand.png") for each in pictures[:1]]

"""The lobby, the board and every letter as messages. Most draw pictures: call them off the loop."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from trackside.bot.views.controls import LAST_PAGE, Button, Click, Row
from trackside.bot.views.message import RECORD_ATTACHED, Attachment, Message
from trackside.bot.views.reminders import clock_lines, reminder_text, whereabouts
from trackside.engine.words import listed
from trackside.renderer.players import plain
from trackside.tables.changes.lobby import SMALL_PRINT
from trackside.tables.changes.posts import mentions
from trackside.tables.changes.votes import ASKED, open_questions
from trackside.tables.model.codec import decode
from trackside.tables.model.notices import (
    HandNotice,
    Post,
    PrivateNotice,
    Question,
    Reminder,
    WatcherPost,
    subject_of,
)
from trackside.tables.model.pace import PACES
from trackside.tables.model.table import Status, Table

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
        return [
            [
                Button("Rematch", Click("rematch", table_id), ButtonStyle.success),
                Button("Review", Click("review", table_id), ButtonStyle.primary),
                Button("Replay", Click("replay", table_id, text="0")),
                Button("Log", Click("log", table_id, text=LAST_PAGE)),
            ]
        ]
    play = Button("Play", Click("play", table_id), ButtonStyle.primary)
    return [[play, Button("My hand", Click("hand", table_id)), _rules_button(table)]]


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


def _rules_button(table: Table) -> Button:
    return Button("Rules", Click("rules", text=table.map.game.id))


def lobby(table: Table, with_picture: bool) -> Message:
    row = table.row
    if row.status is not Status.LOBBY:
        title = f"{table.title}. " if table.loaded_map else ""
        closing = "The game has begun." if row.snapshot else "This lobby is closed."
        return Message(f"-# {title}{closing}")

    game, info = table.map.game, table.map.info
    picture = [Attachment.of(table.map.picture())] if with_picture else []
    chosen = (*(each.show(row.options[each.name]) for each in game.options), PACES[row.pace].about)
    lines = [f"## {table.title}", plain(info.about), f"-# {' · '.join(chosen)}"]
    lines.append(f"**Seats: {len(row.seats)} of {info.max_players}**")
    for seat in row.seats:
        role = " · host" if seat.user_id == row.host_id else " · computer" if seat.level else ""
        # Not a Markdown list, in which a name that starts with a dash would be a list again.
        lines.append(f"{'🤖' if seat.level else '👤'} {plain(seat.name)}{role}")
    missing = info.min_players - len(row.seats)
    if missing > 0:
        lines.append(f"It takes {missing} more to start: people, or computers.")
    else:
        lines.append(f"{table.host_name} can start. {info.advice(len(row.seats))}".strip())
    lines.append(SMALL_PRINT)
    return Message("\n".join(filter(None, lines)), picture, _lobby_buttons(table))


def _lobby_buttons(table: Table) -> list[Row]:
    row, levels = table.row, table.map.game.levels
    full = len(row.seats) >= table.map.info.max_players
    computers = [
        Button(f"Add {level} computer", Click("computer", row.id, text=level), disabled=full)
        for level in levels
    ]
    if any(seat.level for seat in row.seats):
        computers.append(Button("Remove computer", Click("dismiss", row.id)))
    people = [
        Button("Join", Click("join", row.id), ButtonStyle.primary),
        Button("Leave", Click("leave", row.id)),
        Button("Start", Click("start", row.id), ButtonStyle.success),
        _rules_button(table),
    ]
    return [people, computers]


def post(table: Table, letter: Post, record: str | None) -> Message:
    lines, attachments = list(letter.lines), _drawn(table, letter.view)
    if letter.waiting:
        lines.append(f"{listed(f'<@{user}>' for user in letter.waiting)} Your turn: {letter.task}.")
        # A post that comes late has no deadline for a turn that is already played.
        seats = table.row.seats
        lines += clock_lines(
            table, (n for n in table.row.waiting if (seats[n].waiting_since or 0) <= letter.version)
        )
    if record is not None:
        lines.append(f"{RECORD_ATTACHED}`/new` opens another game.")
        name = f"{table.map.info.id}-{table.row.id}.json"
        attachments.append(Attachment(name, record.encode(), "The record of this game"))
    playable = letter.buttons and table.row.status is Status.PLAYING
    rows = game_buttons(table) if playable or letter.record else []
    return Message(
        "\n".join(lines), attachments, _answers(table, letter) or rows, pings=letter.pings
    )


def closed_question(subject: str) -> str | None:
    """The line that replaces a question put to the table. Other posts keep their text."""
    what = ASKED.get(subject.partition(".")[0])
    return what and f"-# The question whether to {what} is no longer open."


def text_without_names(table: Table, letter: Post) -> str:
    """What a post can still say when a server's filter has blocked its lines."""
    asked = (
        [f"{mentions(letter.pings)} {_WITHOUT_NAMES[letter.question]}"] if letter.question else []
    )
    return post(table, replace(letter, lines=tuple(asked), view=None), None).text


def reminder(table: Table, letter: Reminder) -> Message:
    if letter.private:
        return Message(reminder_text(table, letter))
    return Message(reminder_text(table, letter), rows=game_buttons(table), pings=[letter.user_id])


def aside(table: Table, letter: PrivateNotice) -> Message:
    return Message(f"{letter.text}\n{whereabouts(table)}")


def report(table: Table, letter: WatcherPost) -> Message:
    lines = *letter.lines, whereabouts(table)
    stop = Button("Stop watching", Click("unwatch", table.row.id))
    rows = [[stop]] if table.row.status.is_open else []
    return Message("\n".join(lines), _drawn(table, letter.view), rows)


def _drawn(table: Table, public_view: str | None) -> list[Attachment]:
    if public_view is None:
        return []
    view = decode(table.match.rules.public_type, public_view)
    return [Attachment.of(table.match.presenter.picture(view))]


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


def hand(table: Table, view: Any) -> Message:
    presenter = table.match.presenter
    pictures = enumerate(presenter.hand_pictures(view), 1)
    return Message(
        presenter.hand(view), [Attachment.of(each, f"hand-{n}.png") for n, each in pictures]
    )


def hand_letter(table: Table, letter: HandNotice) -> Message:
    message = hand(table, decode(table.match.rules.private_type, letter.view))
    where = f"-# {table.map.game.title} in <#{table.row.channel_id}>"
    return Message(f"{message.text}\n{where}", message.attachments)

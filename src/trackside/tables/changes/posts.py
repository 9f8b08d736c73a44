"""Telling the channel, and those who watch, what has happened and who is to move."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from trackside.engine.game import Seat
from trackside.tables.model.codec import encode
from trackside.tables.model.notices import HandNotice, Notice, Post, Reminder, WatcherPost
from trackside.tables.model.pings import may_ping, with_ping
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Change, Table

_PAUSED = "⏸️ The game is paused, and its clocks stand. Any player can `/resume` it."
_LINES_FOR_NOBODY = 8  # kept of the news, once only computers play


def announce(table: Table, *lines: str) -> Change:
    """Posts the news with the board, unless moves follow by themselves or the channel is gone."""
    row = replace(table.row, news=(*table.row.news, *filter(None, lines)))
    if row.moves_by_itself or row.stranded:
        return Change(row if row.users else replace(row, news=row.news[-_LINES_FOR_NOBODY:]))

    view, over = table.public_view(), row.status is not Status.PLAYING
    waiting = [] if row.paused else [row.seats[number] for number in row.waiting]
    now = table.times.now
    unpinged = [seat for seat in waiting if not seat.pinged and may_ping(seat, "turn", now)]
    post = Post(
        (*row.news, standing(table, view), *([_PAUSED] if row.paused else [])),
        encoded(table, view),
        task=table.match.presenter.task(view) if waiting else "",
        waiting=tuple(seat.user_id for seat in waiting if seat.user_id),
        pings=tuple(seat.user_id for seat in unpinged if seat.user_id),
        buttons=not over,
        record=over,
        version=row.version,
        question="resume" if row.paused else None,
    )
    notices = [
        Reminder(seat.user_id, seat.waiting_since or 0, 0, private=True)
        for seat in unpinged
        if seat.user_id and table.is_told_by_dm(seat)
    ]
    this_round = table.map.game.round_of(view)
    milestone = over or row.reported_round not in (None, this_round)
    seats = tuple(
        replace(with_ping(seat, "turn", now), pinged=True)
        if seat in unpinged
        else replace(seat, pinged=seat.pinged and seat in waiting)
        for seat in row.seats
    )
    row = replace(row, seats=seats, news=(), reported_round=this_round)
    return Change(row, (*with_reports(table, post, milestone), *notices))


def with_reports(table: Table, post: Post, milestone: bool) -> list[Notice]:
    """The post, and its copies. A milestone also goes to those who watch only each round."""
    readers = [each.user_id for each in table.row.watchers if each.each_turn or milestone]
    return [post, *(WatcherPost(user_id, post.lines, post.view) for user_id in readers)]


def hands(table: Table, seats: Iterable[Seat]) -> list[Notice]:
    """For those of the seats whose person is not away."""
    kind, letters = table.match.rules.private_type, list[Notice]()
    for number in sorted(set(seats)):
        if (user_id := table.row.seats[number].user_id) is not None and not table.is_kept(number):
            letters.append(HandNotice(user_id, encode(kind, table.private_view(number))))
    return letters


def mentions(users: Sequence[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def standing(table: Table, view: Any) -> str:
    return f"-# {table.match.presenter.standing(view)}"


def encoded(table: Table, view: Any) -> str:
    return encode(table.match.rules.public_type, view)

"""Telling the channel, and those who watch, what has happened and who is to move."""

from collections.abc import Iterable
from dataclasses import replace

from trackside.engine.game import PublicView, Seat
from trackside.tables.model import facts
from trackside.tables.model.codec import PublicJson, private_json, public_json
from trackside.tables.model.facts import Line
from trackside.tables.model.notices import (
    HandNotice,
    Notice,
    Post,
    Reminder,
    ResultNotice,
    WatcherPost,
)
from trackside.tables.model.pings import may_ping, with_ping
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Change, Table

_MAX_NEWS_FOR_NOBODY = 8  # lines that are kept, once only computers play


def announce(table: Table, *lines: Line, turn_dms: bool = True) -> Change:
    """Posts the news with the board, unless moves follow by themselves or the channel is gone."""
    row = replace(table.row, news=(*table.row.news, *filter(None, lines)))
    if row.moves_by_itself or row.stranded:
        return Change(row if row.users else replace(row, news=row.news[-_MAX_NEWS_FOR_NOBODY:]))

    view, over = table.public_view(), row.status is not Status.PLAYING
    waiting = [] if row.paused else [row.seats[number] for number in row.waiting]
    now = table.times.now
    unpinged = [seat for seat in waiting if not seat.pinged and may_ping(seat, "turn", now)]
    this_round = table.map.game.round_of(view)
    milestone = over or row.reported_round not in (None, this_round)
    post = Post(
        (*row.news, scores(table), *([facts.StillPaused()] if row.paused else [])),
        encoded(table, view),
        waiting=tuple(seat.user_id for seat in waiting if seat.user_id),
        pings=tuple(seat.user_id for seat in unpinged if seat.user_id and not row.venue.is_dm),
        buttons=not over,
        record=over,
        version=row.version,
        question="resume" if row.paused else None,
        ends_round=milestone,
    )
    notices: list[Notice] = [
        Reminder(seat.user_id, seat.waiting_since or 0, 0, private=True)
        for seat in unpinged
        if turn_dms and seat.user_id and table.is_told_by_dm(seat)
    ]
    notices += (
        ResultNotice(seat.user_id)
        for seat in row.seats
        if over and seat.user_id and table.is_told_by_dm(seat)
    )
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
    """The notices that send these seats their hands, unless their person is away."""
    if table.row.venue.is_dm:  # where each turn's post shows the hand
        return []
    rules, notices = table.match.rules, list[Notice]()
    for number in sorted(set(seats)):
        if (user_id := table.row.seats[number].user_id) is not None and not table.is_kept(number):
            notices.append(HandNotice(user_id, private_json(rules, table.private_view(number))))
    return notices


def scores(table: Table) -> facts.Scores:
    return facts.Scores(len(table.row.departures))


def encoded(table: Table, view: PublicView) -> PublicJson:
    return public_json(table.match.rules, view)

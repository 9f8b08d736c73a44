"""A game whose channel has been deleted: it waits for its players to move it, or to give it up."""

from dataclasses import replace

from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.tables.changes import handover, pause, turns
from trackside.tables.model import facts
from trackside.tables.model.notices import PrivateNotice
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Caller, Change, Table


def note_channel_deleted(table: Table, channel_id: int) -> Change | None:
    row = table.row
    if row.channel_id != channel_id or row.stranded or not row.status.is_open:
        return None
    seats = tuple(replace(seat, pinged=False, clock=None) for seat in row.seats)
    row = replace(row, stranded=True, seats=seats, motions=())
    if row.status is Status.LOBBY or not row.users or row.venue.is_dm:
        return Change(turns.call_off(table.having(row), "").row)
    remarks = (table.remark("stranded", None),)
    # A tournament finds its game a new thread by itself.
    told = () if row.terms.tournament_id else _to_players(table, facts.ChannelDeleted())
    return Change(replace(row, paused=True), told, remarks=remarks)


def move_here(table: Table, caller: Caller) -> Change:
    """Brings the game to the caller's channel, and resumes it."""
    check_may_move(table, caller)
    news = *table.row.news, facts.MovedHere()
    moved = table.having(replace(table.row, channel_id=caller.channel_id, news=news))
    change = pause.resume(moved, caller)
    told = _to_players(table, facts.MovedElsewhere(), but=caller.user_id)
    return replace(change, letters=(*change.letters, *told))


def check_may_move(table: Table, caller: Caller) -> None:
    _check_theirs(table, caller)
    table.check_no_tournament("move a game, as I open a new thread for it")
    if caller.guild_id != table.row.guild_id:
        why = "A game can be carried on only in the server where it began."
        raise Refusal("other-server", why, Phrase("Use {} in a channel there.", UserAction.RESUME))
    if caller.hindrance:
        raise Refusal(
            "cannot-post",
            caller.hindrance,
            Phrase("Or use {} in another channel.", UserAction.RESUME),
        )


def may_end(table: Table, user_id: int) -> bool:
    """Whether the user may end the game, and need not resign: there is nowhere to ask others."""
    if not table.loads:  # no computer could take the seat
        return True
    return user_id == table.row.host_id and not turns.must_ask_to_end(table, user_id)


def give_up(table: Table, caller: Caller, for_everybody: bool) -> Change:
    _check_theirs(table, caller)
    if not for_everybody:
        return handover.resign(table, caller)
    if not may_end(table, caller.user_id):
        why = "Only the host may end the game, and only if the other people agree."
        raise Refusal(
            "not-host",
            why,
            Phrase(
                "Resign with {}, or {} it in a channel first.", UserAction.GAMES, UserAction.RESUME
            ),
        )
    line = facts.EndedWithoutChannel()
    return Change(turns.call_off(table, line).row, _to_players(table, line, but=caller.user_id))


def _check_theirs(table: Table, caller: Caller) -> None:
    """Refuses all but its players, even a manager: the game's channel may have been private."""
    if table.find_seat(caller.user_id) is None:
        raise Refusal(
            "not-seated",
            "You have no seat in that game.",
            Phrase("{} lists yours.", UserAction.GAMES),
        )
    table.check_open()
    if not table.row.stranded:
        raise Refusal(
            "not-stranded",
            "That game has a channel again.",
            Phrase("{} shows which.", UserAction.GAMES),
        )


def _to_players(
    table: Table, fact: facts.Fact, but: int | None = None
) -> tuple[PrivateNotice, ...]:
    return tuple(PrivateNotice(user_id, fact) for user_id in table.row.users if user_id != but)

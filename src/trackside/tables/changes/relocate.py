"""A game whose channel has been deleted: it waits for its players to move it, or to give it up."""

from dataclasses import replace

from trackside.engine.refusal import Refusal
from trackside.tables.changes import handover, pause, turns
from trackside.tables.model.notices import PrivateNotice
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Caller, Change, Table

_STRANDED = (
    "🚧 The channel of your game has been deleted. The game is safe, and paused.\n"
    "To carry it on, use `/resume` in a channel of the same server that has no game. "
    "To give it up, use `/games`."
)


def note_channel_deleted(table: Table, channel_id: int) -> Change | None:
    row = table.row
    if row.channel_id != channel_id or row.stranded or not row.status.is_open:
        return None
    seats = tuple(replace(seat, pinged=False, clock=None) for seat in row.seats)
    row = replace(row, stranded=True, seats=seats, motions=())
    if row.status is Status.LOBBY or not row.users:
        return Change(turns.call_off(table.having(row), "").row)
    remarks = (table.remark("stranded", None),)
    return Change(replace(row, paused=True), _to_players(table, _STRANDED), remarks=remarks)


def move_here(table: Table, caller: Caller) -> Change:
    """In the caller's channel."""
    check_may_move(table, caller)
    news = *table.row.news, "🚚 This game has moved here, as its channel was deleted."
    moved = table.having(replace(table.row, channel_id=caller.channel_id, news=news))
    change = pause.resume(moved, caller)
    told = _to_players(table, "🚚 Your game goes on, in another channel.", but=caller.user_id)
    return replace(change, letters=(*change.letters, *told))


def check_may_move(table: Table, caller: Caller) -> None:
    _check_theirs(table, caller)
    if caller.guild_id != table.row.guild_id:
        why = "A game can be carried on only in the server where it began."
        raise Refusal("other-server", why, "Use `/resume` in a channel there.")
    if caller.hindrance:
        raise Refusal("cannot-post", caller.hindrance, "Or use `/resume` in another channel.")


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
        raise Refusal("not-host", why, "Resign with `/games`, or `/resume` it in a channel first.")
    line = "The game that lost its channel has been ended. Nobody wins."
    return Change(turns.call_off(table, line).row, _to_players(table, line, but=caller.user_id))


def _check_theirs(table: Table, caller: Caller) -> None:
    """Not even a channel manager may bring it into view: its channel may have been private."""
    if table.find_seat(caller.user_id) is None:
        raise Refusal("not-seated", "You have no seat in that game.", "`/games` lists yours.")
    table.check_open()
    if not table.row.stranded:
        raise Refusal("not-stranded", "That game has a channel again.", "`/games` shows which.")


def _to_players(table: Table, text: str, but: int | None = None) -> tuple[PrivateNotice, ...]:
    return tuple(PrivateNotice(user_id, text) for user_id in table.row.users if user_id != but)

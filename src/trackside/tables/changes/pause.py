"""Pausing a game, and going on: with the game, or in one's own seat."""

from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.tables.changes import handover, votes
from trackside.tables.changes.posts import announce
from trackside.tables.model import facts
from trackside.tables.model.receipts import Done
from trackside.tables.model.rows import Motion
from trackside.tables.model.table import Caller, Change, Table


def ask(table: Table, caller: Caller) -> Change:
    table.check_playing()
    table.check_no_tournament("pause a game")
    if table.row.paused:
        raise Refusal(
            "paused",
            "The game is paused already.",
            Phrase("Any player can {} it.", UserAction.RESUME),
        )
    if table.is_in_charge(caller):
        return _pause(table, table.find_seat(caller.user_id))
    seat = table.seat_of(caller)
    motion = Motion("pause", seat)
    if not votes.undecided(table.row, motion):
        return _pause(table, seat)
    return votes.propose(table, motion, facts.PauseAsked(table.holder(seat)))


def answer(table: Table, caller: Caller, seat: Seat, agrees: bool) -> Change:
    motion = votes.open_motion(table, "pause", seat)
    if not agrees:
        return votes.decline(table, caller, motion)
    if table.is_in_charge(caller):
        return _pause(table, seat)
    return votes.agree(table, caller, motion) or _pause(table, seat)


def resume(table: Table, caller: Caller) -> Change:
    """Takes the caller's seat back from a computer, and ends a pause."""
    table.check_playing()
    seat = table.find_seat(caller.user_id) if table.is_in_charge(caller) else table.seat_of(caller)
    row = replace(table.row, paused=False, stranded=False)
    lines = (facts.Resumed(table.actor(seat)),) if table.row.paused else ()
    remarks = (table.remark("resume", seat),) if lines else ()
    if seat is not None and row.seats[seat].level:
        change = handover.take_back(table.having(row), seat, *lines)
        return replace(change, remarks=(*change.remarks, *remarks))
    if not lines:
        why = "The game is not paused" + ("." if seat is None else ", and you have your seat.")
        raise Refusal("not-paused", why, Phrase("{} shows whose turn it is.", UserAction.BOARD))
    if not any(each.present for each in row.seats):
        why = "Every player is away, so computers would play the game to its end."
        raise Refusal(
            "nobody-here",
            why,
            Phrase("Wait for a player, or offer a seat with {}.", UserAction.REPLACE),
        )
    return replace(announce(table.having(row), *lines), told=Done.RESUMED, remarks=remarks)


def _pause(table: Table, asker: Seat | None) -> Change:
    motions = tuple(motion for motion in table.row.motions if motion.kind != "pause")
    paused = table.having(replace(table.row, paused=True, motions=motions))
    change = announce(paused, facts.Paused(table.actor(asker)))
    return replace(change, told=Done.PAUSED, remarks=(table.remark("pause", asker),))

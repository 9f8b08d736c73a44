"""Pausing a game, and going on: with the game, or in one's own seat."""

from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.tables.changes import handover, votes
from trackside.tables.changes.posts import announce
from trackside.tables.model.rows import Motion
from trackside.tables.model.table import Caller, Change, Table


def ask(table: Table, caller: Caller) -> Change:
    table.check_playing()
    if table.row.paused:
        raise Refusal("paused", "The game is paused already.", "Any player can `/resume` it.")
    if table.is_in_charge(caller):
        return _pause(table, table.find_seat(caller.user_id))
    seat = table.seat_of(caller)
    motion = Motion("pause", seat)
    if not votes.undecided(table.row, motion):
        return _pause(table, seat)
    return votes.propose(table, motion, f"⏸️ {table.cast[seat]} asks to pause the game.")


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
    seat = table.find_seat(caller.user_id) if caller.manages_channel else table.seat_of(caller)
    row = replace(table.row, paused=False, stranded=False)
    line = f"▶️ {table.name_of(seat)} resumed the game." if table.row.paused else ""
    remarks = (table.remark("resume", seat),) if line else ()
    if seat is not None and row.seats[seat].level:
        change = handover.take_back(table.having(row), seat, line)
        return replace(change, remarks=(*change.remarks, *remarks))
    if not line:
        why = "The game is not paused" + ("." if seat is None else ", and you have your seat.")
        raise Refusal("not-paused", why, "`/board` shows whose turn it is.")
    if not any(each.present for each in row.seats):
        why = "Every player is away, so computers would play the game to its end."
        raise Refusal("nobody-here", why, "Wait for a player, or offer a seat with `/replace`.")
    return replace(announce(table.having(row), line), told="The game goes on.", remarks=remarks)


def _pause(table: Table, asker: Seat | None) -> Change:
    motions = tuple(motion for motion in table.row.motions if motion.kind != "pause")
    paused = table.having(replace(table.row, paused=True, motions=motions))
    change = announce(paused, f"{table.name_of(asker)} paused the game.")
    return replace(change, told="The game is paused.", remarks=(table.remark("pause", asker),))

"""Offering a seat in a running game to somebody else."""

from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.tables.changes import admission, handover, votes
from trackside.tables.model import facts
from trackside.tables.model.hours import DAY
from trackside.tables.model.notices import Post
from trackside.tables.model.pace import OVERDUE_DAYS
from trackside.tables.model.receipts import Done
from trackside.tables.model.rows import Motion
from trackside.tables.model.seat_names import named_seat
from trackside.tables.model.table import Caller, Change, Table

_MAX_PINGS = 3  # for one seat, so that offers cannot be used to pester anybody


def offer(table: Table, caller: Caller, typed_seat: str, to: int | None) -> Change:
    table.check_playing()
    table.check_no_tournament("pass a seat on")
    number = named_seat(table, typed_seat) if typed_seat else _own_seat(table, caller)
    _check_may_offer(table, caller, number)
    if to is not None:
        _check_may_take(table, to, number, "They")
    own = table.row.seats[number].user_id == caller.user_id
    earlier = votes.find(table.row, "offer", number)
    pinged = earlier.pinged if earlier else 0
    imposed = _is_imposed(table, number)
    by_manager = not own and (imposed or _is_in_use(table, number))
    motion = Motion("offer", number, (number,) if own else (), False, to, pinged, by_manager)
    if motion == earlier or (imposed and not caller.manages_channel):
        raise Refusal("asked-already", "That offer is open already.", "Wait for it to be taken.")
    pings = (to,) if to is not None and pinged < _MAX_PINGS else ()
    # A manager who overrules a player is named, with or without a seat.
    by = facts.Person(caller.user_id) if by_manager else _actor(table, caller)
    line = facts.SeatOffered(by, table.holder(number), None if to is None else facts.Person(to))
    row = votes.with_motion(table.row, replace(motion, pinged=pinged + len(pings)))
    post = Post((line,), pings=pings, question="offer", seat=number)
    return Change(row, (post,), told=Done.SEAT_OFFERED)


def accept(table: Table, caller: Caller, number: Seat) -> Change:
    motion = votes.open_motion(table, "offer", number)
    if motion.offered_to not in (None, caller.user_id):
        why = "That seat is offered to somebody else."
        raise Refusal(
            "not-for-you", why, Phrase("You can follow the game with {}.", UserAction.WATCH)
        )
    _check_may_take(table, caller.user_id, number, "You")
    if motion.offered_to is None:  # an offer by name is an invitation
        admission.check_admitted(table, caller.user_id)
    forfeit = motion.for_absence and not table.row.seats[number].excused
    return handover.seat_newcomer(table, number, caller, forfeit)


def withdraw(table: Table, caller: Caller, number: Seat) -> Change:
    withdrawn = replace(votes.open_motion(table, "offer", number), declined=True)
    if withdrawn.by_manager and not caller.manages_channel:
        why = "A channel manager has offered that seat."
        raise Refusal("not-manager", why, "Ask a channel manager to withdraw the offer.")
    if table.row.seats[number].user_id != caller.user_id and not _overdue(table, number):
        table.check_in_charge(caller, "withdraw the offer of another's seat")
    elif not table.is_in_charge(caller):
        table.seat_of(caller)
    post = Post((facts.OfferWithdrawn(table.holder(number)),))
    return Change(votes.with_motion(table.row, withdrawn), (post,), told=Done.OFFER_WITHDRAWN)


def give_to_computer(table: Table, caller: Caller, number: Seat) -> Change:
    """Has a computer play an offered seat that nobody takes. The offer stays open."""
    motion = votes.open_motion(table, "offer", number)
    _check_may_offer(table, caller, number)
    if not table.row.seats[number].present:
        raise Refusal("not-present", "A computer plays that seat already.", "Play on.")
    table.check_not_paused()
    line = facts.ComputerAskedIn(_actor(table, caller))
    change = handover.keep_for(table, number, line, excused=motion.by_manager)
    return replace(change, told=Done.COMPUTER_PLAYS)


def _actor(table: Table, caller: Caller) -> facts.Holder | None:
    return table.actor(table.find_seat(caller.user_id))


def _own_seat(table: Table, caller: Caller) -> Seat:
    if table.is_in_charge(caller) and table.find_seat(caller.user_id) is None:
        raise Refusal("not-seated", "You have no seat to offer.", "Name one with `seat`.")
    return table.seat_of(caller)


def _overdue(table: Table, number: Seat) -> bool:
    clock = table.row.seats[number].clock
    return clock is not None and clock.used >= OVERDUE_DAYS * DAY


def _is_in_use(table: Table, number: Seat) -> bool:
    away = table.is_kept(number) or _overdue(table, number)
    return table.row.seats[number].user_id is not None and not away


def _is_imposed(table: Table, number: Seat) -> bool:
    motion = votes.find_open(table.row, "offer", number)
    return motion is not None and motion.by_manager


def _check_may_offer(table: Table, caller: Caller, number: Seat) -> None:
    if caller.manages_channel:
        return
    own = None if caller.user_id == table.row.seatless_host else table.seat_of(caller)
    if own == number or _overdue(table, number):
        return
    if _is_in_use(table, number):
        raise Refusal(
            "seat-in-use",
            f"{table.cast[number]} is playing that seat.",
            f"Others can offer it once its clock has run for {OVERDUE_DAYS} days, "
            "and a channel manager can at once.",
        )
    on_offer = votes.find_open(table.row, "offer", number)
    if table.row.seats[number].user_id is not None or not on_offer:
        table.check_in_charge(caller, "offer a seat that a computer plays")


def _check_may_take(table: Table, user_id: int, number: Seat, who: str) -> None:
    admission.check_not_kicked(table.row, user_id, who)
    if table.find_seat(user_id) is not None:
        remedy = "A seat can go only to somebody who is not playing."
        raise Refusal("already-seated", f"{who} have a seat already.", remedy)
    if any(gone.user_id == user_id and gone.seat != number for gone in table.row.departures):
        why = f"{who} have held another seat of this game, and seen its hand."
        raise Refusal("saw-a-hand", why, "A former player can take only their own seat again.")

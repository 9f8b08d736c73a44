"""Offering a seat in a running game to somebody else."""

from dataclasses import replace

from trackside.bot.store.rows import Motion
from trackside.bot.tables.letters import Post
from trackside.bot.tables.lobby import SMALL_PRINT
from trackside.bot.tables.posts import mentions
from trackside.bot.tables.seats import handover, votes
from trackside.bot.tables.table import Caller, Change, Table
from trackside.bot.tables.timing.hours import DAY
from trackside.bot.tables.timing.pace import OVERDUE_DAYS
from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import Names, listed

_MOST_PINGS = 3  # for one seat, so that offers cannot be used to pester anybody


def offer(table: Table, caller: Caller, typed_seat: str, to: int | None) -> Change:
    table.check_playing()
    number = _named_seat(table, typed_seat) if typed_seat else _own_seat(table, caller)
    _check_may_offer(table, caller, number)
    if to is not None:
        _check_may_take(table, to, number, "They")
    own = table.row.seats[number].user_id == caller.user_id
    earlier = votes.find(table.row, "offer", number)
    pinged = earlier.pinged if earlier else 0
    motion = Motion("offer", number, (number,) if own else (), offered_to=to, pinged=pinged)
    if motion == earlier:
        raise Refusal("asked-already", "That offer is open already.", "Wait for it to be taken.")
    whose = "their seat" if own else f"the seat of {table.cast[number]}"
    named = () if to is None else (to,)
    pings = named if pinged < _MOST_PINGS else ()
    lines = (
        f"🪑 {table.name_of(table.find_seat(caller.user_id))} offers {whose}"
        f" to {mentions(named) or 'anybody who wants it'}.",
        SMALL_PRINT,
    )
    post = Post(lines, pings=pings, question="offer", seat=number)
    told = "The seat is on offer. Until it is taken, nothing else changes."
    return Change(
        votes.with_motion(table.row, replace(motion, pinged=pinged + len(pings))),
        (post,),
        told=told,
    )


def accept(table: Table, caller: Caller, number: Seat) -> Change:
    motion = votes.open_motion(table, "offer", number)
    if motion.offered_to not in (None, caller.user_id):
        why = "That seat is offered to somebody else."
        raise Refusal("not-for-you", why, "You can follow the game with `/watch`.")
    _check_may_take(table, caller.user_id, number, "You")
    return handover.seat_newcomer(table, number, caller, forfeit=not motion.agreed)


def withdraw(table: Table, caller: Caller, number: Seat) -> Change:
    withdrawn = replace(votes.open_motion(table, "offer", number), declined=True)
    if table.row.seats[number].user_id != caller.user_id and not _overdue(table, number):
        table.check_in_charge(caller, "withdraw the offer of another's seat")
    elif not caller.manages_channel:
        table.seat_of(caller)
    post = Post((f"The seat of {table.cast[number]} is no longer on offer.",))
    return Change(votes.with_motion(table.row, withdrawn), (post,), told="The offer is withdrawn.")


def give_to_computer(table: Table, caller: Caller, number: Seat) -> Change:
    """For a table that finds nobody to take a seat. The offer stays open."""
    votes.open_motion(table, "offer", number)
    _check_may_offer(table, caller, number)
    if not table.row.seats[number].present:
        raise Refusal("not-present", "A computer plays that seat already.", "Play on.")
    table.check_not_paused()
    who = table.name_of(table.find_seat(caller.user_id))
    change = handover.keep_for(table, number, f"🤖 {who} asked a computer to step in.")
    return replace(change, told="A computer plays the seat.")


def _own_seat(table: Table, caller: Caller) -> Seat:
    if caller.manages_channel and table.find_seat(caller.user_id) is None:
        raise Refusal("not-seated", "You have no seat to offer.", "Name one with `seat`.")
    return table.seat_of(caller)


def _named_seat(table: Table, typed: str) -> Seat:
    cast = dict(enumerate(table.cast))
    by_name = {player.name: number for number, player in cast.items()}
    by_colour = {player.livery.name.lower(): number for number, player in cast.items()}
    number = Names(by_colour).find(typed)
    if number is None and len(by_name) == len(cast) and any(map(str.isalnum, typed)):
        number = Names(by_name).find(typed)
    if number is None:
        remedy = f"Name it by its colour: {listed(by_colour, 'or')}."
        raise Refusal("no-such-seat", f"There is no seat {quote(typed)}.", remedy)
    return number


def _overdue(table: Table, number: Seat) -> bool:
    clock = table.row.seats[number].clock
    return clock is not None and clock.used >= OVERDUE_DAYS * DAY


def _check_may_offer(table: Table, caller: Caller, number: Seat) -> None:
    seat = table.row.seats[number]
    if not caller.manages_channel:
        table.seat_of(caller)
    if seat.user_id == caller.user_id or _overdue(table, number):
        return
    if seat.user_id is not None and not table.is_kept(number):
        raise Refusal(
            "seat-in-use",
            f"{table.cast[number]} is playing that seat.",
            f"Others can offer it once its clock has run for {OVERDUE_DAYS} days.",
        )
    table.check_in_charge(caller, "offer a seat that a computer plays")


def _check_may_take(table: Table, user_id: int, number: Seat, who: str) -> None:
    if table.find_seat(user_id) is not None:
        remedy = "A seat can go only to somebody who is not playing."
        raise Refusal("already-seated", f"{who} have a seat already.", remedy)
    if any(gone.user_id == user_id and gone.seat != number for gone in table.row.departures):
        why = f"{who} have held another seat of this game, and seen its hand."
        raise Refusal("saw-a-hand", why, "A former player can take only their own seat again.")

"""The private answer that tells a user what their request has done."""

from trackside.bot.views.message import CONSENT
from trackside.engine.game import Seat
from trackside.engine.words import listed
from trackside.tables.model.receipts import Done, Played, Receipt, VoteCounted, VoteOpened
from trackside.tables.model.table import Table

_DONE = {
    Done.LOBBY_CLOSED: "The lobby is closed.",
    Done.ENDED: "The game is ended.",
    Done.PAUSED: "The game is paused.",
    Done.RESUMED: "The game goes on.",
    Done.RESIGNED: "You have resigned, and a computer has your seat.",
    Done.SEAT_OFFERED: "The seat is on offer. Until it is taken, nothing else changes.",
    Done.OFFER_WITHDRAWN: "The offer is withdrawn.",
    Done.SEAT_TAKEN: f"The seat is yours. {CONSENT}",
    Done.SEAT_TAKEN_BACK: "You have your seat again.",
    Done.COMPUTER_PLAYS: "A computer plays the seat.",
    Done.DECLINED: "Play goes on.",
    Done.UNDONE: "The move is taken back.",
    Done.UNDONE_WITH_OWN_PLAN: (
        "The move is taken back. Your plan is cancelled: `/plan` makes a new one."
    ),
    Done.UNDONE_WITH_ALL_PLANS: "The move is taken back, and all plans are cancelled.",
}


def receipt_text(table: Table, receipt: Receipt | None) -> str:
    match receipt:
        case None:
            return ""
        case Done():
            return _DONE[receipt]
        case Played(view, move):
            return f"✅ You played {table.match.presenter.describe(view, move)}."
        case VoteOpened(seats, lapses_on_any_move):
            mover = "anybody moves" if lapses_on_any_move else "you move"
            waiting = _waiting_for(table, seats)
            return f"I have asked the table. {waiting} The question lapses if {mover}."
        case VoteCounted(seats):
            return f"You agree. {_waiting_for(table, seats)}"


def _waiting_for(table: Table, seats: tuple[Seat, ...]) -> str:
    return f"It waits for {listed(str(table.cast[seat]) for seat in seats)}."

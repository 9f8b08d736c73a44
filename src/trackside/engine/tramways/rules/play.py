"""Playing a move on the whole state, then any forced moves and changes of phase."""

from dataclasses import replace

from trackside.engine.game import Event, Seat, Step
from trackside.engine.tramways.model import events
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Administer, Move, Pass, Pick, TakeMoney
from trackside.engine.tramways.model.state import Book, Phase, State
from trackside.engine.tramways.rules.perform import perform
from trackside.engine.tramways.rules.phases import administration, auction, picks, refill, setup

Happened = list[Event]


def apply(board: Board, state: State, seat: Seat, move: Move) -> Step[State, Move]:
    happened: Happened = []
    state = _play(board, state, seat, move, happened, forced=False)
    while state.position.phase is not Phase.OVER:
        position = state.position
        if not position.queue:
            state = _next_phase(board, state, happened)
            happened.append(events.PhaseBegan(state.position))
        elif position.phase is Phase.AUCTION and (
            placed := auction.place_without_move(board, position)
        ):
            state = replace(state, position=placed[0])
            happened.append(placed[1])
        elif forced := _forced(board, state):
            state = _play(board, state, forced[0], forced[1], happened, forced=True)
        else:
            break
    return Step(state, tuple(happened), move)


def _play(
    board: Board, state: State, seat: Seat, move: Move, happened: Happened, forced: bool
) -> State:
    before = state.position
    turn = perform(board, state.view(seat), move)
    hand = tuple(sorted({*state.hands[seat], *turn.gained} - {*move.cards_gone}))
    state = replace(
        state,
        position=turn.position,
        hands=(*state.hands[:seat], hand, *state.hands[seat + 1 :]),
        books=tuple(book[1:] if book and book[0] in turn.gained else book for book in state.books),
    )
    changes = events.changes(before, turn.position)
    happened.append(
        events.Moved(seat, move, before, changes, tuple(turn.tallies), turn.fell_short, forced)
    )
    if administration.draws_after(board, before, move):
        state = administration.draw(state, seat)
        happened.append(events.HandsDrawn((seat,)))
    return _with_piles_shown(state)


def _with_piles_shown(state: State) -> State:
    """Brings what the public sees of the hidden piles up to date."""
    players = tuple(
        replace(player, hand_size=len(hand), deck_size=len(deck))
        for player, hand, deck in zip(state.position.players, state.hands, state.decks, strict=True)
    )
    books = tuple(Book(book[0], len(book)) for book in state.books if book)
    return replace(state, position=replace(state.position, players=players, books=books))


def _forced(board: Board, state: State) -> tuple[Seat, Move] | None:
    """The move that everybody can see to be the only one, if any. No hand is consulted."""
    position, phase = state.position, state.position.phase
    for seat in position.to_move:
        player = position.players[seat]
        if phase.picking:
            card, *others = picks.on_offer(position)
            void = board.cards[card].void
            if not others and not (void and player.hand_size > 1):
                return seat, Move(Pick(card), lost=state.hands[seat] if void else ())
        elif player.hand_size:
            continue
        elif phase is Phase.ADMINISTRATION:
            return seat, Move(Administer(seat))
        elif phase.acting:
            return seat, Move(TakeMoney())
        elif player.money + player.credit < auction.least_bid(position, seat):
            return seat, Move(Pass())
    return None


def _next_phase(board: Board, state: State, happened: Happened) -> State:
    position = state.position
    match position.phase:
        case Phase.DRAFT:
            return _with_piles_shown(setup.open_books(board, state))
        case Phase.BOOKS:
            happened.append(events.HandsDrawn(position.order))
            return auction.open_round(board, state)
        case Phase.AUCTION:
            position, settled = auction.close_auction(board, position)
            if events.PlaceTaken(position.order[0], 0, by_bid=False) in happened:
                settled = replace(settled, unopposed=True)
            happened.append(settled)
            phase = Phase.PICKS if position.offer else Phase.FIRST_ACTION
            position = replace(position, phase=phase, queue=position.order)
        case Phase.PICKS:
            position = replace(position, phase=Phase.FIRST_ACTION, queue=position.order, offer=())
        case Phase.FIRST_ACTION:
            due = refill.due_passengers(board, position)
            happened.append(events.Refilled(due))
            position = replace(
                position,
                phase=Phase.LAST_ACTIONS,
                queue=tuple(seat for seat in position.order for _ in range(2)),
                passengers=tuple(sorted(position.passengers + due)),
            )
        case Phase.LAST_ACTIONS:
            position = replace(position, phase=Phase.ADMINISTRATION, queue=position.order)
        case _ if position.round < board.numbers.rounds:
            return auction.open_round(board, state)
        case _:
            position = replace(position, phase=Phase.OVER, arrivals=(), traces=())
    return replace(state, position=position)

"""Giving an order by the taps that make a move, on the position that the plan expects."""

from collections.abc import Sequence
from dataclasses import replace

from trackside.engine.draft import Choice, Draft, Note, Place
from trackside.engine.plan import MAX_ORDERS
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.intent import resolve
from trackside.engine.tramways.advice.proposal import propose
from trackside.engine.tramways.menus.draft_text import DraftText, Screen
from trackside.engine.tramways.menus.places import offer_place, read_place
from trackside.engine.tramways.menus.screens import lines_of
from trackside.engine.tramways.menus.taps.layout import on_board
from trackside.engine.tramways.menus.taps.offers import card_at
from trackside.engine.tramways.menus.taps.steps import board_screen
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Administer, Move, Pick
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Cards, Phase, SeatView
from trackside.engine.tramways.model.writing import write, write_deed
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.notation.situation import tell_offered
from trackside.engine.tramways.notation.text import card_name, card_title
from trackside.engine.tramways.plans import reserves
from trackside.engine.tramways.plans.menus import cards_in_order, cards_to_rank
from trackside.engine.tramways.plans.orders import MAX_RANKED, Order, Stage, read_order, write_order
from trackside.engine.tramways.plans.simulation import after, at_next_turn, at_stage, turns_left
from trackside.engine.tramways.rules.phases import picks
from trackside.engine.words import counted


def planning_screen(
    board: Board, view: SeatView, plan: Sequence[Order], text: str, tapped: Place
) -> Screen:
    """The step of the first decision that has no order. Bids and reserves have only menus."""
    main = reserves.split(plan)[0]
    for stage in Stage if len(plan) < MAX_ORDERS else ():
        own = [order for order in main if order.stage(board, view.position) is stage]
        if stage is Stage.DRAFT and turns_left(view, stage):  # its one ranking can grow
            return _ranking(board, view, stage, own, text, tapped)
        unseen = stage is Stage.BOOKS and view.position.phase is Phase.DRAFT
        if stage in (Stage.AUCTION, Stage.OVER) or unseen or len(own) >= turns_left(view, stage):
            continue
        if stage.phase.picking:
            return _ranking(board, view, stage, own, text, tapped)
        before = [order for order in main if order.stage(board, view.position) <= stage]
        expected = at_next_turn(board, after(board, view, before), stage)
        if stage is Stage.ACTIONS and turns_left(view, stage) - len(own) < 3:
            expected = _after_first_action(expected, turns_left(view, stage) - len(own))
        return _move(Adviser(board, expected), text, tapped)
    done = "Nothing more can be planned by taps in this round."
    if tapped or text:
        raise Refusal(Rule.WRONG_PHASE, done, "Cancel an order, or wait for the next round.")
    return Screen(Draft(done, text=""), expected=after(board, view, main))


def _after_first_action(view: SeatView, left: int) -> SeatView:
    """The view with the seat's actions counted right, even where a planned one would fail."""
    position = replace(view.position, phase=Phase.LAST_ACTIONS, queue=(view.seat,) * left)
    return replace(view, position=position)


def _move(adviser: Adviser, text: str, tapped: Place) -> Screen:
    shown = board_screen(adviser, text, tapped)
    text = shown.draft.text or ""
    order, terms = _order(adviser, shown.move, text) if shown.move else (None, "")
    shown = on_board(shown, text, shown.draft.targets, [*lines_of(shown.draft), Note(terms)])
    return replace(shown, draft=replace(shown.draft, move=order), expected=adviser.view)


def _order(adviser: Adviser, move: Move, text: str) -> tuple[str, str]:
    """The order for a move, which leaves open what the player did not choose, and its terms."""
    board, sketch = adviser.board, DraftText.read(text)
    if isinstance(move.deed, Administer):
        if board.hints and move == propose(adviser):
            return "admin auto", "As planned, this follows my advice at the time."
        return write(board, move).partition(" ")[2], "It is played if you still hold these cards."
    terms = "It is played unless spoilt or dearer by then."
    loose = [] if sketch.words.startswith("@") or sketch.way else [sketch.words]
    loose.append(write_deed(board, move.deed))
    for words in () if sketch.chose_payment or sketch.chose_loss else loose:
        wish = read_intent(board, adviser.view, words)
        if resolve(adviser, wish) == move:
            return write_order(board, Order(wish)), terms
    return write(board, move), terms


def _ranking(
    board: Board, view: SeatView, stage: Stage, own: Sequence[Order], text: str, tapped: Place
) -> Screen:
    """A ranking of the cards on offer. Its text is the order for the cards that it adds."""
    adviser = Adviser(board, at_stage(view, stage))
    cards, needed = cards_to_rank(board, view, stage)
    given = tuple(dict.fromkeys(card for order in own for card in order.cards if card in cards))
    added = _read_ranking(adviser, text)
    if tapped:
        card = card_at(adviser, read_place(board, tapped))
        picks.check_pick(adviser.position, Pick(card))
        if card in given:
            why = f"{card_name(board, card)} is in your plan already."
            raise Refusal(Rule.NOT_ON_OFFER, why, "To rank anew, cancel that order.")
        added = tuple(c for c in added if c != card) if card in added else (*added, card)
    added = tuple(card for card in added if card in cards and card not in given)
    added = added[: max(0, MAX_RANKED - len(given))]
    ranked = given + added
    rest = cards_in_order(adviser, sorted({*cards} - {*ranked}))
    targets = [
        Choice(
            f"Choice {len(ranked) + 1}: {card_title(board, card)}",
            _pick((*added, card)),
            tell_offered(board, view.position, card),
            offer_place(board, card),
        )
        for card in (rest if len(ranked) < MAX_RANKED else ())
    ]
    what, missing = "Parcels" if stage is Stage.DRAFT else "cards", min(needed, len(cards))
    missing -= len(ranked)
    lines = [
        f"**Rank the {what} on offer.** Tap them, the best first. You get the first that is left.",
        f"So far: {', then '.join(map(str, ranked))}." * bool(ranked),
        Note(f"Rank {counted(missing, 'more card')} to be sure of one." if missing > 0 else ""),
    ]
    draft = Draft("", move=_pick(ranked), back=_pick(added[:-1])) if added else Draft("")
    return on_board(Screen(draft, ranking=ranked), _pick(added), targets, lines)


def _read_ranking(adviser: Adviser, text: str) -> Cards:
    """The cards of a ranking, of which at least one is still on offer."""
    if not text.strip():
        return ()
    order = read_order(adviser.board, adviser.view, text)
    if not isinstance(order.wish.aim, Pick):
        why = "Your next decision is which card to take."
        raise Refusal(Rule.WRONG_PHASE, why, "Tap the cards on offer, the best first.")
    if not {*order.cards} & {*picks.on_offer(adviser.position)}:
        picks.check_pick(adviser.position, order.wish.aim)
    return tuple(order.cards)


def _pick(cards: Cards) -> str:
    return f"pick {' or '.join(map(str, cards))}" if cards else ""

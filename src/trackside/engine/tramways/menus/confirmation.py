"""The last screen of a move: its preview, and menus of the alternatives.

A payment or a discard that the player chose is kept through later choices. Where it cannot be, the
menu's entry and the next screen say so.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from trackside.engine.draft import Choice, Draft, Menu, notes_among
from trackside.engine.tramways.advice import trips
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.menus.draft_text import DraftText, Mark, Screen
from trackside.engine.tramways.menus.preview import preview_lines
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.events import changes
from trackside.engine.tramways.model.moves import Deed, Move, Payment
from trackside.engine.tramways.model.state import Cards
from trackside.engine.tramways.model.writing import write, write_choice, write_deed
from trackside.engine.tramways.notation.text import (
    tell_card,
    tell_cards,
    tell_choice,
    tell_consequences,
    tell_legs,
    tell_outcome,
    tell_payment,
    tell_tiles,
)
from trackside.engine.tramways.rules.actions.destinations import choices_at
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.perform import takes_void
from trackside.engine.tramways.rules.phases.auction import credit_with
from trackside.engine.words import counted, listed

T = TypeVar("T")
_MAX_ALTERNATIVES = 240  # ten pages
_WARNINGS = {
    Mark.PAYMENT_DROPPED: "⚠️ The cards that you chose cannot pay for this, so I chose again.",
    Mark.LOSS_DROPPED: "⚠️ The discard that you chose does not fit this payment.",
}


def _chosen(among: Sequence[T], place: int) -> T:
    return among[min(place, len(among) - 1)]


def _others(among: Sequence[T], chosen: T) -> Iterator[tuple[int, T]]:
    return ((n, each) for n, each in enumerate(among[:_MAX_ALTERNATIVES]) if each != chosen)


def _sentence(*parts: str) -> str:
    text = "; ".join(filter(None, parts))
    return text[:1].upper() + text[1:]


def confirm_screen(
    adviser: Adviser, sketch: DraftText, ways: Sequence[Deed], back: str, goal: str = ""
) -> Screen:
    """A move's preview, with menus of other routes, payments and discards."""
    shown = _Alternatives(adviser, sketch, ways)
    menus = (
        Menu("Go another way", tuple(shown.other_ways())),
        Menu("Take something else there", tuple(shown.other_choices())),
        Menu("Pay another way", tuple(shown.other_payments())),
        Menu("Discard another card instead", tuple(shown.other_losses())),
    )
    warnings = [text for mark, text in _WARNINGS.items() if mark in sketch.marks]
    lines = warnings + preview_lines(adviser, shown.move, goal)
    return _screen(adviser, shown.move, lines, tuple(m for m in menus if m.choices), back)


def chosen_move(adviser: Adviser, sketch: DraftText, ways: Sequence[Deed]) -> Move:
    """The move that `confirm_screen` shows."""
    return _Alternatives(adviser, sketch, ways).move


def move_and_changes(adviser: Adviser, ways: Sequence[Deed]) -> tuple[Move, list[str]]:
    """The move that `confirm_screen` opens on, and what of it its menus could change."""
    shown = _Alternatives(adviser, DraftText(""), ways)
    others = {
        "route": shown.other_ways(),
        "reward": shown.other_choices(),
        "payment": shown.other_payments(),
        "discard": shown.other_losses(),
    }
    return shown.move, [what for what, choices in others.items() if any(choices)]


def fixed_move_screen(adviser: Adviser, move: Move, goal: str = "") -> Screen:
    """The preview of a move whose cards were named, which has no alternatives."""
    outcome_of(adviser.board, adviser.view, move)  # only a legal move can be told
    return _screen(adviser, move, preview_lines(adviser, move, goal), (), back="")


def _screen(
    adviser: Adviser, move: Move, lines: list[str], menus: tuple[Menu, ...], back: str
) -> Screen:
    written = write(adviser.board, move)
    draft = Draft("\n".join(lines), menus, move=written, back=back, notes=notes_among(lines))
    return Screen(draft, move)


@dataclass(frozen=True)
class _Alternatives:
    adviser: Adviser
    sketch: DraftText
    ways: Sequence[Deed]

    @cached_property
    def payments(self) -> list[Payment]:
        return self.adviser.payments(_chosen(self.ways, self.sketch.way), every=True)

    @cached_property
    def move(self) -> Move:
        deed = _chosen(self.ways, self.sketch.way)
        payment = _chosen(self.payments, self.sketch.payment)
        losses = list(self.adviser.losses(deed, payment))
        return Move(deed, payment, _chosen(losses, self.sketch.loss))

    @cached_property
    def outcome(self) -> str:
        """That of the move shown, which the entries do not repeat."""
        return tell_outcome(self.adviser.board, self.adviser.view, self.move)

    def other_ways(self) -> Iterator[Choice]:
        adviser = self.adviser
        for number, deed in _others(self.ways, self.move.deed):
            if not adviser.can_pay(deed):
                continue
            there = DraftText(self.sketch.words, number)
            if isinstance(deed, moves.Build):
                label, tiles = "-".join(deed.path[1:-1]), tell_tiles(adviser.board, deed)
                yield self._with_deed(label, there, deed, tiles)
            elif isinstance(deed, moves.Trip):
                yield self._with_deed(self._detour(deed), there, deed)

    def other_choices(self) -> Iterator[Choice]:
        adviser, board, trip = self.adviser, self.adviser.board, self.move.deed
        if not isinstance(trip, moves.Trip):
            return
        choices = choices_at(board, adviser.position, trip.end)
        if len(choices) == 1:
            return
        routes = trips.ways_to_travel(adviser, trip.start, [(None, trip.end)])
        route = replace(trip, choice=None)
        for _, choice in _others(choices, trip.choice):
            if not adviser.can_pay(deed := replace(trip, choice=choice)):
                continue
            there = DraftText(write_deed(board, deed))  # a route too long for the search to find
            if route in routes:
                words = f"trip {trip.start} {trip.end} {write_choice(choice)}"
                there = DraftText(words, routes.index(route))
            face = f": {tell_card(board, choice.card)}" if isinstance(choice, moves.Pick) else ""
            yield self._with_deed(tell_choice(board, choice) + face, there, deed)

    def other_payments(self) -> Iterator[Choice]:
        deed = self.move.deed
        for number, payment in _others(self.payments, self.move.payment):
            there = DraftText(self.sketch.words, self.sketch.way, number, marks=Mark.PAYMENT_CHOSEN)
            label = tell_payment(payment) or "Cash alone"
            if isinstance(deed, moves.Bid) and payment:
                # An icon that the bid does not need can as well be played with a later one.
                surplus = self._surplus(deed, payment)
                if any(icon.value <= surplus for use in payment for icon in use.icons):
                    continue
                label = f"Play card{'s' * (len(payment) > 1)} {label}"
            yield self._with_payment(label, there, deed, payment)

    def other_losses(self) -> Iterator[Choice]:
        losses = list(self.adviser.losses(self.move.deed, self.move.payment))
        marks = Mark.PAYMENT_CHOSEN * self.sketch.chose_payment + Mark.LOSS_CHOSEN
        for number, lost in _others(losses, self.move.lost):
            detail = " · ".join(tell_card(self.adviser.board, card) for card in lost)
            if takes_void(self.adviser.board, self.move.deed) and (
                total := self._total(replace(self.move, lost=lost))
            ):
                detail = f"{_sentence(total)}. {detail}"
            there = replace(self.sketch, loss=number, marks=marks)
            yield Choice(f"Discard {tell_cards(lost)}", str(there), detail)

    def _detour(self, trip: moves.Trip) -> str:
        """The stretch in which a route differs from the one shown, as a whole one may not fit."""
        board, view, shown = self.adviser.board, self.adviser.view, self.move.deed
        shared = {*shown.steps} if isinstance(shown, moves.Trip) else set()
        new = [n for n, leg in enumerate(trip.steps) if leg not in shared]
        stretch = moves.Trip(trip.stops[new[0]], trip.legs[new[0] : new[-1] + 1])
        start = f"from {board.title(stretch.start)}: " * (stretch.legs != trip.legs)
        return start + tell_legs(board, view, stretch)

    def _with_deed(self, label: str, there: DraftText, deed: Deed, note: str = "") -> Choice:
        """The entry for another deed, with the chosen payment if that pays for it."""
        payments = self.adviser.payments(deed, every=self.sketch.chose_payment)
        if self.sketch.chose_payment and self.move.payment in payments:
            place = payments.index(self.move.payment)
            there = replace(there, payment=place, marks=Mark.PAYMENT_CHOSEN)
        elif self.sketch.chose_payment:
            there = replace(there, marks=Mark.PAYMENT_DROPPED)
        return self._with_payment(label, there, deed, payments[there.payment], note)

    def _with_payment(
        self, label: str, there: DraftText, deed: Deed, payment: Payment, note: str = ""
    ) -> Choice:
        """The entry for a deed and a payment, with as much of the chosen discard as fits them."""
        board, losses = self.adviser.board, list(self.adviser.losses(deed, payment))
        if self.sketch.chose_loss:
            wanted = set(self.move.lost)
            lost: Cards = max(losses, key=lambda cards: len(wanted.intersection(cards)))
            marks = Mark.LOSS_CHOSEN * (not wanted.isdisjoint(lost))
            marks += Mark.LOSS_DROPPED * (not wanted.issubset(lost))
            there = replace(there, loss=losses.index(lost), marks=there.marks + marks)
        move = Move(deed, payment, losses[there.loss])
        detail = _sentence(
            "needs other cards" * (Mark.PAYMENT_DROPPED in there.marks),
            note,
            tell_consequences(board, move),
            self._total(move),
        )
        return Choice(_sentence(label), str(there), detail)

    def _surplus(self, bid: moves.Bid, payment: Payment) -> int:
        return credit_with(self.adviser.position, self.adviser.view.seat, payment) - bid.amount

    def _total(self, move: Move) -> str:
        board, view = self.adviser.board, self.adviser.view
        if not isinstance(move.deed, moves.Bid):
            outcome = tell_outcome(board, view, move)
            return f"in all {outcome or 'no gain or loss'}" * (outcome != self.outcome)
        change = changes(view.position, outcome_of(board, view, move).position)[view.seat]
        costs = [
            counted(len(move.cards_gone), "card") if move.cards_gone else "",
            f"{change.stress} stress" if change.stress else "",
            f"{-change.hp} HP" if change.hp else "",
            f"${-change.money} in cash" if change.money else "no cash",
        ]
        surplus = self._surplus(move.deed, move.payment)
        over = f"; the spare ${surplus} counts only if you bid again" * (surplus > 0)
        return f"total cost: {listed(filter(None, costs))}{over}"

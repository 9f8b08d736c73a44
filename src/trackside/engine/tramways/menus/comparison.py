"""What one move gains over another, for the review. It uses only what the player could see."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.valuation import Valuation
from trackside.engine.tramways.advice.weights import fit_for
from trackside.engine.tramways.menus import stakes
from trackside.engine.tramways.menus.reasons import (
    cards_drawn,
    newly_served,
    tell_passengers,
    why_move,
)
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import PARCEL
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import Phase, SeatView
from trackside.engine.tramways.notation.situation import tell_location
from trackside.engine.tramways.notation.suggest import tell_briefly
from trackside.engine.tramways.notation.text import (
    tell_choice,
    tell_consequence,
    tell_faces,
)
from trackside.engine.tramways.rules.perform import view_after
from trackside.engine.tramways.rules.phases.auction import free_places
from trackside.engine.tramways.rules.phases.scoring import score
from trackside.engine.words import ORDINALS, counted, listed


@dataclass(frozen=True)
class Line:
    """A move, and the mover's further actions of the round that are foreseen after it."""

    board: Board
    view: SeatView
    move: Move
    later: Sequence[Move] = ()

    @cached_property
    def after(self) -> SeatView:
        return view_after(self.board, self.view, self.move)

    @cached_property
    def steps(self) -> list[tuple[Move, str, SeatView]]:
        """Each later move, its words and the view after it, were nobody else to move."""
        view, steps = self.after, []
        with suppress(Refusal):  # the line ends where it counts on more than a refill
            for move in self.later:
                waiting = {move.deed.start} if isinstance(move.deed, moves.Trip) else set()
                passengers = (*view.position.passengers, *waiting - {*view.position.passengers})
                position = replace(
                    view.position,
                    phase=Phase.LAST_ACTIONS,
                    queue=(view.seat,),
                    passengers=tuple(sorted(passengers)),
                )
                before = replace(view, position=position)
                view = view_after(self.board, before, move)
                steps.append((move, _named(self.board, before, move), view))
        return steps

    @property
    def sequel(self) -> str:
        """The later moves in words."""
        runs = ((words, len([*run])) for words, run in groupby(step[1] for step in self.steps))
        return ", then ".join(words + f" {times} times" * (times > 1) for words, times in runs)

    @property
    def end(self) -> SeatView:
        return self.steps[-1][2] if self.steps else self.after


class _Balance(NamedTuple):
    """In what a move leaves its player better off than another does, and in what worse."""

    gains: str
    costs: str
    net: float  # in HP

    @property
    def advantage(self) -> str:
        """Both in words, or nothing if the gains do not outweigh the costs."""
        return f"{self.gains}{f', but {self.costs}' * bool(self.costs)}" * (self.net > 0)

    @property
    def price(self) -> str:
        """Both in words, as what is paid for some other gain."""
        return f"{self.costs}{f', though {self.gains}' * bool(self.gains)}"


def compare(adviser: Adviser, yours: Line, its: Line) -> tuple[str, ...]:
    """Sentences on what the better line, `its`, gains, and then on what it gives up."""
    board = adviser.board
    total, price = _totals(yours, its)
    twin, served = list(_near_twin(board, yours.move, its.move)), list(_passengers(yours, its))
    found = [
        *_auction(adviser, yours.move.deed, its.move.deed),
        *filter(None, [total]),
        *_card_taken(adviser, yours.move.deed, its.move.deed),
        *served,
        *_cards_kept(yours, its),
        *_rivals(yours, its),
    ]
    explained = total or served or (twin and not price)
    if not found or (adviser.position.phase.acting and not explained):
        why = "" if twin else why_move(adviser, its.move)
        found.insert(0, f"Any gain comes later{f': {why}' * bool(why)}.")
    return (*twin, *found, *_follow_ups(yours, its), *filter(None, [price]))


def _named(board: Board, view: SeatView, move: Move) -> str:
    """A move as it would follow "to"."""
    if isinstance(trip := move.deed, moves.Trip):
        return f"take a passenger from {board.title(trip.start)} to {board.title(trip.end)}"
    words = tell_briefly(board, view, move.deed)
    return words[0].lower() + words[1:]


def _near_twin(board: Board, played: Move, better: Move) -> Iterator[str]:
    """Says where two moves differ that would read alike."""
    yours, its = played.deed, better.deed
    same = yours == its
    if isinstance(yours, moves.Build) and isinstance(its, moves.Build):
        one, other = (
            {board.site_at.get(d.path[n], d.path[n]) for n in (0, -1)} for d in (yours, its)
        )
        same = one == other and {*yours.path[1:-1]} == {*its.path[1:-1]}
        if one == other and not same:
            routes = (" ".join(deed.path[1:-1]) for deed in (its, yours))
            yield f"It is the same link by another route: {', not '.join(routes)}."
    elif isinstance(yours, moves.Trip) and isinstance(its, moves.Trip) and yours.stops == its.stops:
        if yours.legs != its.legs:
            yield "It makes the same stops, but not over the same links."
        elif not same:
            yield f"It is the same trip, with {tell_choice(board, its.choice)} at its end."
    if same and not isinstance(its, moves.Administer):
        if played.payment != better.payment:
            yield "It does the same, but pays another way."
        elif played.lost != better.lost:
            yield "It does the same, but discards another card."


def _balance(board: Board, yours: SeatView, its: SeatView) -> _Balance:
    track, seat = board.numbers.stress_track, yours.seat
    old, new = (score(board, view.position, seat) for view in (yours, its))
    hp = new.played + new.links + new.bridges - old.played - old.links - old.bridges
    money, workers = its.me.money - yours.me.money, its.me.workers - yours.me.workers
    stress = f"stress {track[its.me.stress]} instead of {track[yours.me.stress]}"
    links = " (links counted)" * (new.links != old.links)
    parts = (
        (hp, f"{abs(hp)} HP {_more(hp)}{links}"),
        (money, f"${abs(money)} {_more(money)}"),
        (new.stress - old.stress, stress),
        (workers, f"{counted(abs(workers), 'worker')} {_more(workers, 'fewer')}"),
    )
    gains = listed(words for amount, words in parts if amount > 0)
    costs = listed(words for amount, words in parts if amount < 0)
    worth = Valuation(board, yours, fit_for(board).planning)
    held = (
        worth.money(money) + worth.workers(workers) + worth.stress(its.me.stress - yours.me.stress)
    )
    return _Balance(gains, costs, hp + held)


def _more(amount: int, less: str = "less") -> str:
    return "more" if amount > 0 else less


def _totals(yours: Line, its: Line) -> tuple[str, str]:
    """A sentence on how far the better line is ahead, or else one on how far it is behind."""
    ahead, behind = "At once it leaves you with", "For now it leaves you with"
    balance = _balance(its.board, yours.after, its.after)
    if its.steps and all(len(line.steps) == len(line.later) for line in (yours, its)):
        whole = _balance(its.board, yours.end, its.end)
        if whole.gains or whole.costs:
            ending = "the actions foreseen after each, it ends the round with"
            ahead, behind = f"With {ending}", f"Its price is that with {ending}"
            balance = whole
    if balance.advantage:
        return f"{ahead} {balance.advantage}.", ""
    return "", f"{behind} {balance.price}." * bool(balance.costs)


def _rivals(yours: Line, its: Line) -> Iterator[str]:
    rivals = [seat for seat in its.view.position.order if seat != its.view.seat]
    old, new = (sum(x.after.position.players[seat].hp for seat in rivals) for x in (yours, its))
    if new < old:
        yield f"It gives your rivals {old - new} HP less."


def _auction(adviser: Adviser, played: moves.Deed, better: moves.Deed) -> Iterator[str]:
    if adviser.position.phase is not Phase.AUCTION:
        return
    yours, its = (
        stakes.place_for(adviser, deed.amount)
        if isinstance(deed, moves.Bid)
        else free_places(adviser.position)[-1]
        for deed in (played, better)
    )
    if its < yours:
        prizes = stakes.tell_prizes(adviser, its, yours)
        yield f"It plays for {ORDINALS[its]} instead of {ORDINALS[yours]}, and so for {prizes}."
    elif isinstance(better, moves.Pass):
        yield f"A pass gives {ORDINALS[its]} place for free, and a bid is paid even if outbid."
    elif its > yours:
        yield f"It stays in for {ORDINALS[its]} place, and leaves {ORDINALS[yours]} to a rival."
    elif isinstance(better, moves.Bid) and isinstance(played, moves.Bid):
        if better.amount > played.amount:
            yield "A higher bid is harder to top, and each further bid is paid anew."
        elif better.amount < played.amount:
            yield f"As the bids stood, ${better.amount} was enough for {ORDINALS[its]} place."


def _card_taken(adviser: Adviser, played: moves.Deed, better: moves.Deed) -> Iterator[str]:
    if not (isinstance(played, moves.Pick) and isinstance(better, moves.Pick)) or played == better:
        return
    board = adviser.board
    yours, its = board.cards[played.card], board.cards[better.card]
    more, fewer = (
        listed(
            dict.fromkeys(i.title for i in one.icons if i not in other.icons and i.kind != PARCEL)
        )
        for one, other in ((its, yours), (yours, its))
    )
    if more and yours.void:
        yield f"Its card has {more}, where yours is blank."
    elif more:
        yield f"Its card has {more}" + (f", where yours has {fewer}." if fewer else " as well.")
    if yours.consequence and yours.consequence != its.consequence:
        yield f"It spares you your card's consequence: {tell_consequence(board, yours)}."
    if its.kind == "parcel":
        where = [
            tell_location(board, adviser.position, str(c.id))
            for c in (its, yours)
            if c.kind == "parcel"
        ]
        yield f"It brings land {'; yours lies '.join(where)}."


def _passengers(yours: Line, its: Line) -> Iterator[str]:
    board, theirs, position = its.board, yours.after.position, its.after.position
    # A passenger whom your own trip took away has not been brought within reach.
    new = newly_served(board, its.view.position, position)
    if served := [
        site for site in new if site not in newly_served(board, its.view.position, theirs)
    ]:
        yield f"It brings {tell_passengers(board, position, served)} within reach of a trip."


def _cards_kept(yours: Line, its: Line) -> Iterator[str]:
    board = its.board
    kept = [card for card in its.after.hand if card in yours.move.cards_gone]
    uses = [
        f"{tell_faces(board, used)} to {words}"
        for move, words, _ in its.steps
        if (used := [use.card for use in move.payment if use.card in kept])
    ]
    if uses:
        yield f"It keeps {', and '.join(uses)}."
    elif kept:
        yield f"It keeps {tell_faces(board, kept)} in your hand."
    more = cards_drawn(board, its.after) - cards_drawn(board, yours.after)
    if more and isinstance(its.move.deed, moves.Administer):
        yield f"It draws {counted(abs(more), 'card')} {_more(more, 'fewer')}."
    gained = sorted({*its.after.hand} - {*its.view.hand} - {*yours.after.hand})
    if gained and its.view.position.phase.acting:
        yield f"It gains {tell_faces(board, gained)} for good."


def _follow_ups(yours: Line, its: Line) -> Iterator[str]:
    if yours.steps and its.steps and yours.sequel != its.sequel:
        yield f"Next it would {its.sequel}. After yours, its best was to {yours.sequel}."

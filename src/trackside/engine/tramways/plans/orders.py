"""Reading and writing planned orders, as typed and as stored with their agreed cost."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.intent import Intent, LinkAim, Proposal, TripAim
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase, Position, SeatView
from trackside.engine.tramways.model.writing import write, write_choice, write_payment
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.notation.reader import Reader
from trackside.engine.tramways.notation.verbs import read_opening
from trackside.engine.tramways.plans.cost import Cost
from trackside.engine.user_action import Phrase, UserAction

_LIMIT_WORDS = (
    *("up", "upto", "max", "maximum", "most", "limit", "highest", "until", "or less"),
    *("no more than", "not more than", "no higher than", "as high as", "as much as"),
)
_PICK_WORDS = frozenset(("pick", "draft", "choose", "take"))
MAX_RANKED = 25
_BEFORE_COST = " | "
_RESERVE = re.compile(r"\W*(?:otherwise|or else|else)\b", re.IGNORECASE)


class Stage(IntEnum):
    """The parts of a round, or of setting up, that each have orders of their own."""

    DRAFT = 0
    BOOKS = 1
    AUCTION = 2
    PICKS = 3
    ACTIONS = 4
    ADMINISTRATION = 5
    OVER = 6

    @classmethod
    def of(cls, position: Position) -> "Stage":
        return cls.ACTIONS if position.phase.acting else cls[position.phase.name]

    @property
    def phase(self) -> Phase:
        return Phase.FIRST_ACTION if self is Stage.ACTIONS else Phase[self.name]


@dataclass(frozen=True, slots=True)
class Order:
    """A planned move, highest bid or ranking of cards."""

    wish: Intent
    fallbacks: tuple[moves.DestinationChoice, ...] = ()  # if the card that it names has gone
    up_to: bool = False  # its bid is the highest to make
    agreed: Cost | None = None  # of an action, as the player was shown it
    reserve: bool = False  # an action to play only in place of one that fails

    @property
    def ranking(self) -> tuple[moves.DestinationChoice, ...]:
        aim = self.wish.aim
        first = aim.choice if isinstance(aim, TripAim | moves.Trip) else aim
        return (first, *self.fallbacks) if isinstance(first, moves.Pick) else ()

    @property
    def cards(self) -> list[int]:
        return [choice.card for choice in self.ranking if isinstance(choice, moves.Pick)]

    @property
    def ends_bidding(self) -> bool:
        return self.up_to or isinstance(self.wish.aim, moves.Pass)

    def with_ranking(
        self, first: moves.DestinationChoice, *others: moves.DestinationChoice
    ) -> "Order":
        aim = self.wish.aim
        if isinstance(aim, TripAim):
            aim = replace(aim, choice=first)
        elif isinstance(first, moves.Pick):
            aim = first
        return Order(replace(self.wish, aim=aim), others)

    def stage(self, board: Board, position: Position) -> Stage:
        match self.wish.aim:
            case moves.Pick(card) if not position.round:
                return Stage.DRAFT if board.cards[card].kind == "parcel" else Stage.BOOKS
            case moves.Pick():
                return Stage.PICKS
            case moves.Bid() | moves.Pass():
                return Stage.AUCTION
            case moves.Administer() | Proposal():
                return Stage.ADMINISTRATION
        return Stage.ACTIONS


def read_order(board: Board, view: SeatView, typed: str) -> Order:
    """Reads a typed order. It may name any card, as the hand may change before it is played."""
    if not (reserve := _RESERVE.match(typed)):
        return _read_limit(board, typed) or _read_move(board, view, typed)
    rest = typed[reserve.end() :]
    order = _read_limit(board, rest) or _read_move(board, view, rest)
    if order.stage(board, view.position) is not Stage.ACTIONS:
        why = "Only an action can be held in reserve."
        raise Refusal(Rule.UNREADABLE, why, "Write it as `otherwise take money`.")
    return replace(order, reserve=True)


def _read_move(board: Board, view: SeatView, typed: str) -> Order:
    plain, fallbacks = _without_fallbacks(board, typed)
    wish = _read_in_any_phase(board, replace(view, hand=tuple(board.cards)), plain)
    order = Order(wish, fallbacks)
    if fallbacks:
        cash_for_a_card = moves.Cash() in fallbacks and not isinstance(wish.aim, TripAim)
        if not order.ranking or cash_for_a_card or len(order.ranking) > MAX_RANKED:
            why = f"A ranking is a list of at most {MAX_RANKED} cards."
            raise Refusal(Rule.UNREADABLE, why, "Write it as `pick 7 or 12 or 3`.")
        order = order.with_ranking(*dict.fromkeys(order.ranking))
    for card in order.cards:
        if card not in board.cards:
            why = f"This game has no card {card}."
            raise Refusal(Rule.NOT_ON_OFFER, why, "Each card shows its number.")
    return order


def _read_in_any_phase(board: Board, view: SeatView, text: str) -> Intent:
    """Reads a move by this phase, or else as an action: `take money` is never a pick."""
    try:
        return read_intent(board, view, text)
    except Refusal as refusal:
        if refusal.rule == Rule.NOT_IN_HAND:  # its remedy would list every card in the game
            remedy = Phrase("{} shows your cards.", UserAction.HAND)
            raise Refusal(refusal.rule, refusal.why, remedy) from None
        if not view.position.phase.picking:
            raise
        acting = replace(view, position=replace(view.position, phase=Phase.FIRST_ACTION))
        with suppress(Refusal):
            return read_intent(board, acting, text)
        raise


def _without_fallbacks(board: Board, typed: str) -> tuple[str, tuple[moves.DestinationChoice, ...]]:
    """Takes `or 12 or 3` out of `pick 7 or 12 or 3`, alone or at the end of a trip."""
    reader = Reader(board, typed)
    head: list[str] = []
    if read_opening(reader)[1] not in ("", "pick", "take"):
        words = Reader(board, typed).words
        verb = len(words) - len(reader.words)
        end = next((at for at in range(verb, len(words)) if words[at] in _PICK_WORDS), len(words))
        head, reader.words = words[:end], words[end + 1 :]
    ranking: list[moves.DestinationChoice] = []
    while choice := _next_choice(reader):
        ranking.append(choice)
        if reader.accept("or") | reader.accept_loosely("else", "otherwise", "failing that"):
            reader.accept_loosely(*_PICK_WORDS)
    if len(ranking) < 2:
        return typed, ()
    return " ".join([*head, write_choice(ranking[0]), *reader.words]), tuple(ranking[1:])


def _next_choice(reader: Reader) -> moves.DestinationChoice | None:
    if reader.accept("cash"):
        return moves.Cash()
    if (card := reader.number()) is not None:
        return moves.Pick(card)
    words = list(reader.words)
    with suppress(Refusal):
        if (site := reader.site()) and site.isdecimal():  # a Parcel, by its district's name
            return moves.Pick(int(site))
    reader.words = words
    return None


def _read_limit(board: Board, typed: str) -> Order | None:
    reader = Reader(board, typed)
    verb = read_opening(reader)[1]
    if verb not in ("", "bid"):
        return None
    limited = _accept_limit(reader)
    amount = reader.amount() if verb or limited else None
    if not (limited | (amount is not None and _accept_limit(reader))):
        return None
    reader.accept("bid")
    if amount is None or not reader.done:
        why = "A highest bid is one amount, and I choose the payment."
        raise Refusal(Rule.UNREADABLE, why, "Write it as `bid up to 4`.")
    return Order(Intent(moves.Bid(amount)), up_to=True)


def _accept_limit(reader: Reader) -> bool:
    found = False
    while reader.accept("up") or reader.accept_loosely(*_LIMIT_WORDS):
        reader.accept("bid")
        found = True
    return found


def write_order(board: Board, order: Order) -> str:
    wish = order.wish
    match aim := wish.aim:
        case Proposal():
            return "admin auto"
        case moves.Administer():
            return write(board, moves.Move(aim, wish.cards, wish.lost)).partition(" ")[2]
        case moves.Bid(amount) if order.up_to:
            return f"bid up to {amount}"
        case LinkAim(origin, target, either_way=True):
            words = ["link", origin, "and", target]
        case LinkAim(origin, target, partly):
            words = ["build", origin, "toward" * partly, target]
        case TripAim(start, calls, choice):
            ways = (f"{_carrier(by)}{site}" for by, site in calls)
            words = ["trip", start, *ways, write_choice(choice)]
        case _:
            words = [write(board, moves.Move(aim))]
    words += (f"or {write_choice(each).removeprefix('pick ')}" for each in order.fallbacks)
    lose = ["lose", *map(str, wish.lost)] if wish.lost else []
    return " ".join(
        " ".join(["otherwise" * order.reserve, *words, *write_payment(wish.cards), *lose]).split()
    )


def write_stored(board: Board, order: Order) -> str:
    cost = _BEFORE_COST + " ".join(map(str, order.agreed)) if order.agreed else ""
    return write_order(board, order) + cost


def read_stored(board: Board, view: SeatView, stored: str) -> Order:
    text, _, cost = stored.partition(_BEFORE_COST)
    agreed = Cost(*map(int, cost.split())) if cost else None
    return replace(read_order(board, view, text), agreed=agreed)


def _carrier(by: int | str | None) -> str:
    return "" if by is None else "boat " if by == "boat" else f"seat{by} "

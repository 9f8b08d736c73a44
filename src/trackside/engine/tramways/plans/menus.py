"""The orders that one tap adds to a plan, stage by stage."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from trackside.engine.draft import MAX_DRAFT_LENGTH, MAX_SUGGESTIONS, Choice, Menu
from trackside.engine.plan import PlanMenus
from trackside.engine.tramways.advice import ideas
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.intent import LinkAim, TripAim
from trackside.engine.tramways.menus.proposals import Proposed, proposed_moves
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import CardId
from trackside.engine.tramways.model.state import Cards, Phase, SeatView
from trackside.engine.tramways.notation.situation import tell_offered
from trackside.engine.tramways.notation.suggest import tell_gist
from trackside.engine.tramways.notation.text import card_name
from trackside.engine.tramways.plans import reserves
from trackside.engine.tramways.plans.orders import Order, Stage
from trackside.engine.tramways.plans.simulation import after, at_next_turn, at_stage, turns_left
from trackside.engine.tramways.rules.phases import auction, picks
from trackside.engine.words import ORDINALS, listed

_MAX_ACTIONS_OFFERED = 8
_MAX_RESERVES_OFFERED = 2
_MAX_CARDS_IN_LABEL = 3


@dataclass(frozen=True, slots=True)
class _Offer:
    """What can be added for one stage."""

    key: Choice | None  # the advised order; without hints, none or the one that does nothing
    meaning: str  # of the key in full, or else of the menu
    menu: Menu | None = None
    priced: bool = False  # taking it agrees to a cost, which a rival's move may change


def plan_menus(board: Board, view: SeatView, plan: Sequence[Order]) -> PlanMenus:
    """A key for each open stage's advised order, and menus for the first stage and the actions."""
    offers = list(_offers(board, view, plan))
    if not offers:
        return PlanMenus()
    menus = [offer.menu for offer in offers if offer.menu]
    menus = [*menus[:1], *menus[1:][-1:]]
    keys = tuple(offer.key for offer in offers if offer.key)
    return PlanMenus(
        "\n".join(offer.meaning for offer in offers if offer.key or offer.menu in menus),
        (keys,) if keys else (),
        tuple(menus),
        repr([offer for offer in offers if offer.priced]),
    )


def _offers(board: Board, view: SeatView, plan: Sequence[Order]) -> Iterator[_Offer]:
    for stage in Stage:
        if stage is Stage.OVER or not turns_left(view, stage):
            continue
        own = [order for order in plan if order.stage(board, view.position) is stage]
        if stage is Stage.AUCTION:
            if not any(order.ends_bidding for order in own):
                yield _bidding(Adviser(board, at_stage(view, stage)))
        elif stage.phase.picking:
            yield from _ranking(Adviser(board, view), stage, own)
        elif stage is Stage.ACTIONS:
            yield from _actions(board, view, plan)
        elif not own and board.hints:
            meaning = "**Administer for me** follows my advice."
            yield _Offer(Choice("Administer for me", "admin auto"), meaning)
        elif not own:
            meaning = "**Keep every card** plays and discards nothing in administration."
            yield _Offer(Choice("Keep every card", "admin keep"), meaning)


def _bidding(adviser: Adviser) -> _Offer:
    position, me = adviser.position, adviser.view.me
    highest = auction.highest_bid(position)
    least = highest + 1 + (0 < highest == me.bid)  # a player who leads bids again only if outbid
    most = max(least, me.money + me.credit)  # a higher limit can be typed
    values = {
        idea.deed.amount: idea.value
        for idea in ideas.bid_ideas(adviser)
        if isinstance(idea.deed, moves.Bid) and least <= idea.deed.amount <= most
    }
    outbids = "outbids by $1 a turn, or passes. Every bid is paid."
    last = ORDINALS[auction.free_places(position)[-1]]
    passes = f"takes the last free place, now {last}."
    leave = Choice("Pass if outbid" if least > highest + 1 else "Pass", "pass", f"It {passes}")
    # A rival who always bids $1 more makes the player pay for every second amount.
    totals = {limit: sum(range(limit, least - 1, -2)) for limit in values}
    limits = {
        limit: Choice(f"Bid up to ${limit}", f"bid up to {limit}", _tell_worst(adviser, total))
        for limit, total in totals.items()
    }
    worthwhile = (limit for limit, total in totals.items() if values.get(total, 0) > 0)
    advised = limits.get(max(worthwhile, default=0), leave) if adviser.board.hints else leave
    meaning = passes if advised is leave else f"{outbids} {advised.detail}."
    menu = Menu("Highest bid", (leave, *limits.values())[:MAX_SUGGESTIONS]) if limits else None
    return _Offer(advised, f"**{advised.label}** {meaning}", menu)


def _tell_worst(adviser: Adviser, total: int) -> str:
    """The most that bids of this total can cost a player, who passes once they cannot pay."""
    cash = adviser.view.me.money
    if total <= cash:
        return f"At worst ${total} in all"
    means = [f"all your ${cash}"] * bool(cash) + ["cards with Money"] * bool(adviser.purse.money)
    return f"At worst {listed(means) or '$0 in all'}"


def _ranking(adviser: Adviser, stage: Stage, own: Sequence[Order]) -> Iterator[_Offer]:
    """The ranking's next card, or all the rest as advised, until rivals cannot empty it."""
    board, view = adviser.board, adviser.view
    cards, needed = cards_to_rank(board, view, stage)
    ranked = list(dict.fromkeys(card for order in own for card in order.cards if card in cards))
    fitting = (MAX_DRAFT_LENGTH - len("pick")) // len(f" {max(cards, default=0)}")
    if (missing := min(needed, len(cards), fitting) - len(ranked)) <= 0:
        return
    rest = cards_in_order(adviser, [card for card in cards if card not in ranked])
    whole = ranked + rest[:missing]
    named, others = whole[:_MAX_CARDS_IN_LABEL], whole[_MAX_CARDS_IN_LABEL:]

    def order(*more: int) -> str:
        return " ".join(["pick", *map(str, (*ranked, *more))])

    label = f"Pick {' or '.join(map(str, named))}{'…' * bool(others)}"
    when = {
        Stage.DRAFT: "at each of your picks",
        Stage.BOOKS: "from the Ticket Books",
        Stage.PICKS: "after the auction",
    }
    lines = [
        f"**{label}** takes the first one left, {when[stage]}:",
        *(f"• {card}: {tell_offered(board, view.position, card)}" for card in named),
        *[f"• then {', '.join(map(str, others))}"] * bool(others),
    ]
    choices = tuple(
        Choice(card_name(board, card), order(card), tell_offered(board, view.position, card))
        for card in rest[:MAX_SUGGESTIONS]
    )
    what = {Stage.DRAFT: "Parcels", Stage.BOOKS: "Ticket Book cards", Stage.PICKS: "cards"}[stage]
    menu = Menu(f"Rank {what} yourself: choice {len(ranked) + 1}", choices)
    if board.hints:
        yield _Offer(Choice(label, order(*rest[:missing])), "\n".join(lines), menu)
    else:
        yield _Offer(None, f"**Rank {what}** to take the first one left, {when[stage]}.", menu)


def cards_in_order(adviser: Adviser, cards: list[CardId]) -> list[CardId]:
    """The cards to choose from: with hints, the best first."""
    return sorted(cards, key=adviser.worth.new_card, reverse=True) if adviser.board.hints else cards


def cards_to_rank(board: Board, view: SeatView, stage: Stage) -> tuple[Cards, int]:
    """The cards that may be on offer, and how many to rank for one to be left at every pick."""
    position = view.position
    if stage == Stage.of(position):
        to_my_last = len(position.queue) - position.queue[::-1].index(view.seat)
        return picks.on_offer(position), to_my_last
    if position.phase is Phase.DRAFT:  # any may come to the top of a Book
        hidden = board.cards_of("development")
        return hidden, len(hidden) - len(position.players) + 1
    place = view.me.place
    return position.offer, len(position.players) if place is None else place + 1


def _actions(board: Board, view: SeatView, plan: Sequence[Order]) -> Iterator[_Offer]:
    """The next action, or once all are planned, a reserve for those that rivals may spoil."""
    main, held = reserves.split(plan)
    before = [order for order in main if order.stage(board, view.position) <= Stage.ACTIONS]
    planned = [order for order in before if order.stage(board, view.position) is Stage.ACTIONS]
    if len(planned) < turns_left(view, Stage.ACTIONS):
        adviser = Adviser(board, at_next_turn(board, after(board, view, before), Stage.ACTIONS))
        number = 4 - turns_left(view, Stage.ACTIONS) + len(planned)
        use = f"is action {number}, unless spoilt or dearer by then"
        yield _action(adviser, proposed_moves(adviser), "", f"Action {number} of 3", use)
    elif len(held) < min(_MAX_RESERVES_OFFERED, sum(map(_can_be_spoilt, planned))):
        ahead = after(board, reserves.view_for(board, view, before), held)
        ahead = at_next_turn(board, ahead, Stage.ACTIONS)
        planned_from = reserves.passengers_of(plan)  # rivals who spoil a trip have emptied these
        left = tuple(site for site in ahead.position.passengers if site not in planned_from)
        adviser = Adviser(board, replace(ahead, position=replace(ahead.position, passengers=left)))
        found = list(islice(proposed_moves(adviser), _actions_offered(board)))
        if reserves.passengers_of(held):  # another trip would be spoilt as easily
            found.sort(key=lambda each: isinstance(each.move.deed, moves.Trip))
        if found[0].move.deed != moves.TakeMoney():  # or else it is better to be asked
            use = "only replaces a spoilt action"
            yield _action(adviser, found, "otherwise ", "In reserve", use)


def _actions_offered(board: Board) -> int:
    """How many fill a menu. Without hints the good ones are not first, so it is longer."""
    return _MAX_ACTIONS_OFFERED if board.hints else MAX_SUGGESTIONS


def _can_be_spoilt(order: Order) -> bool:
    return isinstance(order.wish.aim, LinkAim | TripAim | moves.Build | moves.Trip)


def _action(
    adviser: Adviser, proposed: Iterable[Proposed], prefix: str, title: str, use: str
) -> _Offer:
    found = list(islice(proposed, _actions_offered(adviser.board)))
    gists = [tell_gist(adviser.board, adviser.view, each.move) for each in found]
    choices = tuple(
        Choice(each.name + each.origin, prefix + each.text, gist)
        for each, gist in zip(found, gists, strict=True)
    )
    if not adviser.board.hints:
        meaning = f"What you choose from **{title}** {use}."
        return _Offer(None, meaning, Menu(title, choices), priced=True)
    key = Choice("Reserve: " * bool(prefix) + found[0].name, choices[0].text)
    meaning = f"**{key.label}**{found[0].origin} ({gists[0]}) {use}."
    return _Offer(key, meaning, Menu(title, choices) if len(choices) > 1 else None, priced=True)

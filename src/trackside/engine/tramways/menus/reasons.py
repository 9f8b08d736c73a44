"""Why a move is proposed, in a line. A reason rests on the seat's view, and not on any weight."""

from collections.abc import Iterable, Iterator
from itertools import islice

from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.trip_search import TripSearch
from trackside.engine.tramways.model import cards, moves
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import BUILDING_TYPES, CardId, Icon
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import Phase, Position, SeatView
from trackside.engine.tramways.notation.situation import by_distance
from trackside.engine.tramways.rules.actions.destinations import price_of_hp
from trackside.engine.tramways.rules.actions.rails import link_after
from trackside.engine.tramways.rules.actions.trips import fare
from trackside.engine.tramways.rules.perform import view_after
from trackside.engine.tramways.rules.phases.picks import on_offer
from trackside.engine.tramways.rules.phases.scoring import score
from trackside.engine.words import counted, listed

_MAX_CLAUSES = 2
_NEAR = 3  # spaces, which one Rail icon can span


def why_move(adviser: Adviser, move: Move) -> str:
    """What speaks for a move; or "" for a bid or a pass, whose preview has that from `stakes`."""
    if isinstance(move.deed, moves.Bid | moves.Pass):
        return ""
    return "; ".join(islice(_clauses(adviser, move), _MAX_CLAUSES))


def why_lines(adviser: Adviser, move: Move) -> list[str]:
    return [f"Why: {why}."] if (why := why_move(adviser, move)) else []


def newly_served(board: Board, before: Position, after: Position) -> list[SiteId]:
    """The buildings whose passengers have somewhere to go after a move, and had not before."""

    def served(position: Position) -> list[SiteId]:
        search = TripSearch(board, position)
        return [s for s in position.starts if any(search.starting_at(s, 1, set(BUILDING_TYPES)))]

    already = served(before)
    return [site for site in served(after) if site not in already]


def tell_passengers(board: Board, position: Position, sites: Iterable[SiteId]) -> str:
    """Those who wait at some buildings, as in `the 3 passengers at Home and Mill`."""
    sites = list(sites)
    count = sum(map(position.passengers.count, sites))
    which = "passenger" if count == 1 else f"{count} passengers"
    return f"the {which} at {listed(map(board.title, sites))}"


def cards_drawn(board: Board, after: SeatView) -> int:
    """How many cards a player draws, given their view after an administration."""
    room, piles = after.me.hand_limit - len(after.hand), len(after.deck) + len(after.me.discards)
    return max(0, min(room, piles)) if after.position.round < board.numbers.rounds else 0


def _clauses(adviser: Adviser, move: Move) -> Iterator[str]:
    """What speaks for a move, the most telling first. There is always something to say."""
    board, view = adviser.board, adviser.view
    if isinstance(move.deed, moves.Pick):
        return _pick(board, view, move.deed.card)
    after = view_after(board, view, move)
    match deed := move.deed:
        case moves.Build():
            return _build(board, view, after, deed)
        case moves.Trip():
            return _trip(board, view, after, deed)
        case moves.Construct(site) | moves.UpgradeBuilding(site):
            return _building(board, view, after, site)
        case moves.UpgradeLink():
            return _link_upgrade(board, view, after, deed)
        case moves.Administer():
            return _administration(board, view, after, move)
    return iter([f"it spends no card, and leaves you ${after.me.money}"])


def _is_last_action(board: Board, after: SeatView) -> bool:
    position = after.position
    last = position.round == board.numbers.rounds and position.phase is Phase.LAST_ACTIONS
    return last and after.seat not in position.queue


def _scores(board: Board, view: SeatView, after: SeatView) -> int:
    """What a move adds to the final score, were that counted now."""
    old, new = (score(board, each.position, view.seat).total for each in (view, after))
    return new - old


def _pick(board: Board, view: SeatView, card_id: CardId) -> Iterator[str]:
    card = board.cards[card_id]
    others = [board.cards[other] for other in on_offer(view.position) if other != card_id]
    if card.void:
        if all(other.void for other in others):
            yield "only Voids are left"
        else:
            yield "it is blank, so it has no consequence, but no use either"
        return
    found = [*_place(board, view, str(card_id))] if card.kind == "parcel" else []
    if others and all(other.void for other in others):
        found.append("it is the only card left that is not a Void")
    elif others and not card.consequence and all(o.consequence or o.void for o in others):
        found.append("it is the only useful card on offer without a consequence")
    owned = [board.cards[each] for each in (*view.hand, *view.deck, *view.me.discards)]
    kinds = {icon.kind for each in owned for icon in each.icons} | {cards.PARCEL}
    if new := dict.fromkeys(icon.title for icon in card.icons if icon.kind not in kinds):
        found.append(f"none of your cards has {listed(new, 'or')} yet")
    rails = [_rail_points(each.icons) for each in (card, *others)]
    if rails[0] == max(rails) > min(rails):
        found.append(f"no card on offer has more than its {counted(rails[0], 'rail point')}")
    icons = dict.fromkeys(icon.title for icon in card.icons if icon.kind != cards.PARCEL)
    yield from found or [f"it gives you another {listed(icons) or 'card'} to play"]


def _rail_points(icons: Iterable[Icon]) -> int:
    return sum(icon.value for icon in icons if icon.kind == cards.RAIL)


def _place(board: Board, view: SeatView, site: SiteId) -> Iterator[str]:
    nearest = by_distance(board, board.sites[site].spaces, view.position.buildings)
    if site in board.river:
        yield "a building on it would be a boat stop"
    elif near := [board.title(other) for gap, other in nearest[:2] if gap <= _NEAR]:
        yield f"it is close to {listed(near)}, for a cheap link"


def _build(board: Board, view: SeatView, after: SeatView, deed: moves.Build) -> Iterator[str]:
    position, last = after.position, _is_last_action(board, after)
    link = link_after(board, view.position, view.seat, deed.path)
    if link.end is None:
        if last:
            yield "it gains nothing, as the game ends before you can complete it"
        else:
            yield "these tiles stay, so that you can complete the link with fewer Rail icons later"
        return
    ends = link.start, link.end
    scores = f"it scores {board.numbers.link_hp + board.bridge_bonus(link.tiles)} HP at the end"
    if last:
        yield f"{scores}, even if nobody rides it"
    elif empty := [board.title(site) for site in ends if site not in position.buildings]:
        yield f"{scores}, and can carry passengers once you construct on {listed(empty)}"
    elif served := newly_served(board, view.position, position):
        yield f"it gives {tell_passengers(board, position, served)} a first way out"
        yield scores
    elif waiting := [site for site in ends if site in position.passengers]:
        yield f"{tell_passengers(board, position, waiting)} can ride it, which pays you"
        yield scores
    else:
        yield f"{scores}, and earns you HP and a fare whenever anybody rides it"


def _trip(board: Board, view: SeatView, after: SeatView, trip: moves.Trip) -> Iterator[str]:
    old, new, last = view.me, after.me, _is_last_action(board, after)
    found = []
    if isinstance(trip.choice, moves.Buy) and trip.choice.hp:
        price, rate = price_of_hp(board, trip.choice.hp), board.numbers.money_per_hp
        if price < rate * trip.choice.hp:
            found.append(
                f"${price} buys {trip.choice.hp} HP here, against 1 HP for ${rate} at the end"
            )
    if isinstance(trip.choice, moves.Pick) and not last:
        found.append(f"card {trip.choice.card} is yours for good, and playable at once")
    if new.workers and not old.workers and not last:
        found.append("it brings a worker, and you have none to build with")
    found += _calm(board, view, after)
    if new.money >= 2 * old.money and new.money > old.money and not last:
        found.append(f"it takes your cash from ${old.money} to ${new.money}")
    rivals_to_come = after.position.round < board.numbers.rounds or {*after.position.queue} - {
        view.seat
    }
    if trip.start not in after.position.passengers and rivals_to_come:
        found.append(f"it takes the last passenger at {board.title(trip.start)} before a rival can")
    if (gain := _scores(board, view, after)) > 0:
        found.append(f"it adds {gain} HP to your final score, stress and cash counted")
    yield from found or [f"it leaves you {new.hp} HP and ${new.money}, and takes no worker"]


def _calm(board: Board, view: SeatView, after: SeatView) -> list[str]:
    track = board.numbers.stress_track
    saved = track[view.me.stress] - track[after.me.stress]
    return [f"less stress saves you {saved} HP at the end"] if saved > 0 else []


def _building(board: Board, view: SeatView, after: SeatView, site: SiteId) -> Iterator[str]:
    before, position, hp = view.position, after.position, after.me.hp - view.me.hp
    new, last = site not in before.buildings, _is_last_action(board, after)
    comes = position.passengers.count(site) > before.passengers.count(site)
    if new and not last and site in board.river:
        yield "it is a new boat stop, with a passenger"
    elif comes and not last:
        linked = any(site in (k.start, k.end) for k in position.completed_links(view.seat))
        yield "it brings a passenger" + " to a link of yours" * linked
    if new and not last and (gained := {*after.hand} - {*view.hand}):
        yield f"card {min(gained)} is yours for good"
    yield f"it scores {hp} HP, and takes no worker" if hp > 0 else "it takes no worker"


def _link_upgrade(
    board: Board, view: SeatView, after: SeatView, deed: moves.UpgradeLink
) -> Iterator[str]:
    hp = after.me.hp - view.me.hp
    yield f"it scores {hp} HP, and takes no worker" if hp > 0 else "it takes no worker"
    old, new = (v.position.link_between(view.seat, deed.one, deed.other) for v in (view, after))
    more = fare(board, new) - fare(board, old) if old and new else 0
    if more and not _is_last_action(board, after):
        yield f"each trip over it then pays you ${more} more"


def _administration(board: Board, view: SeatView, after: SeatView, move: Move) -> Iterator[str]:
    old, new = view.me, after.me
    if view.position.round == board.numbers.rounds:
        gain = _scores(board, view, after)
        if gain > 0:
            yield f"it adds {gain} HP to your final score"
        elif new.money > old.money:
            yield "it adds no HP, but cash breaks a tie"
        else:
            yield "it gains nothing" if move.payment else "it leaves your score as it is"
        return
    found = []
    if new.workers > old.workers:
        found.append(f"each build takes a worker, and you have {old.workers or 'none'}")
    found += _calm(board, view, after)
    if new.money > old.money:
        found.append(f"you start the next auction with ${new.money}")
    if len(after.position.passengers) > len(view.position.passengers):
        found.append("it adds a passenger for next round's trips")
    if move.cards_gone and (drawn := cards_drawn(board, after)):
        found.append(f"with those cards gone, you draw {drawn}")
    if not move.cards_gone:
        held = counted(len(view.hand), "card")
        found.append(f"it costs nothing, and you start next round with the {held} that you hold")
    yield from found or [f"it leaves {counted(len(after.hand), 'card')} in your hand"]

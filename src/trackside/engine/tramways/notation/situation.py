"""What a decision rests on, in words: a player's means, the cards on offer and where things lie."""

from collections import Counter
from collections.abc import Iterable, Sequence

from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import ADMINISTRATION_ICONS, PARCEL, RAIL, CardId
from trackside.engine.tramways.model.grid import Space, distance
from trackside.engine.tramways.model.state import Position, SeatView
from trackside.engine.tramways.notation.text import site_title, tell_card, tell_void
from trackside.engine.words import counted, listed


def tell_means(board: Board, view: SeatView) -> str:
    """The player's money, workers and stress, as a sentence."""
    me = view.me
    stress = board.numbers.stress_track[me.stress]
    return f"You have ${me.money}, {counted(me.workers, 'worker')} and stress {stress}."


def tell_action_icons(board: Board, view: SeatView) -> str:
    """The Strips and icons in a hand that actions can use, as a sentence."""
    hand = [board.cards[card] for card in view.hand]
    icons = sorted(i for card in hand for i in card.icons if i.kind not in ADMINISTRATION_ICONS)
    strips = sum(card.strip for card in hand)

    def numbered(kind: str) -> str:
        numbers = ", ".join(str(icon.value) for icon in icons if icon.kind == kind)
        return numbers and f"{kind.title()} {numbers}"

    plain = Counter(icon.title for icon in icons if not icon.value)
    parts = (
        counted(strips, "Strip") if strips else "",
        numbered(RAIL),
        ", ".join(title + f" ×{count}" * (count > 1) for title, count in plain.items()),
        numbered(PARCEL),
    )
    return f"In hand: {'; '.join(filter(None, parts)) or 'nothing for an action'}."


def by_distance(
    board: Board, spaces: Sequence[Space], sites: Iterable[SiteId]
) -> list[tuple[int, SiteId]]:
    """The sites, the nearest first, each with the number of spaces between it and these."""
    return sorted(
        (min(distance(a, b) for a in spaces for b in board.sites[site].spaces) - 1, site)
        for site in sites
    )


def tell_gap(gap: int, title: str) -> str:
    return f"{counted(gap, 'space')} from {title}" if gap else f"next to {title}"


def tell_location(board: Board, position: Position, site: SiteId) -> str:
    """Where a site lies, in a few words: its space, and the nearest building."""
    spaces = board.sites[site].spaces
    nearest = by_distance(board, spaces, position.buildings.keys() - {site})[:1]
    river = " on the river" * (site in board.river)
    return f"at {spaces[0]}{river}" + "".join(f", near {board.title(s)}" for _, s in nearest)


def tell_surroundings(board: Board, view: SeatView, site: SiteId) -> str:
    """Where a Parcel lies, with the nearest sites that the player could link it to."""
    position, spaces = view.position, board.sites[site].spaces
    others = {*position.buildings, *position.parcels_of(view.seat)} - {site}
    gaps = (
        tell_gap(
            gap, "your " * (other not in position.buildings) + site_title(board, position, other)
        )
        for gap, other in by_distance(board, spaces, others)[:3]
    )
    boat = " Once it has a building, the boat calls there." * (site in board.river)
    return f"It lies at {spaces[0]}, {listed(gaps)}.{boat}"


def tell_offered(board: Board, position: Position, card: CardId) -> str:
    """What taking a card brings: its icons and consequence, and for a Parcel where it lies."""
    if board.cards[card].void:
        return f"blank; taking it discards {tell_void(board)}"
    if board.cards[card].kind != "parcel":
        return tell_card(board, card)
    face = tell_card(board, card).replace(f"Parcel {card}, ", "")
    return f"{face}; {tell_location(board, position, str(card))}"

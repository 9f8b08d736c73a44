"""The names of what can be tapped on the live board: sites, the spaces outside them, and cards."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from trackside.engine.draft import Place
from trackside.engine.refusal import Refusal, quote
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import CardId
from trackside.engine.tramways.model.grid import Space
from trackside.engine.tramways.model.rule import Rule


@dataclass(frozen=True, slots=True)
class Spot:
    """What a place stands for: a site, a space or a card."""

    site: SiteId = ""
    spaces: tuple[Space, ...] = ()  # the site's, or the one
    card: CardId | None = None


def site_place(site: SiteId) -> Place:
    return f"site:{site}"


def card_place(card: CardId) -> Place:
    return f"card:{card}"


def place_of(board: Board, space: Space) -> Place:
    """The site that covers a space, or else the space."""
    return site_place(board.site_at[space]) if space in board.site_at else f"space:{space}"


def offer_place(board: Board, card: CardId) -> Place:
    """Where a card on offer is taken. A Parcel and its card are one."""
    return site_place(str(card)) if board.cards[card].kind == "parcel" else card_place(card)


@lru_cache(maxsize=32)
def spots(board: Board) -> Mapping[Place, Spot]:
    return {
        **{place_of(board, space): Spot(spaces=(space,)) for space in board.terrain},
        **{site_place(site.id): Spot(site.id, site.spaces) for site in board.sites.values()},
        **{card_place(card): Spot(card=card) for card in board.cards},
    }


def read_place(board: Board, place: Place) -> Spot:
    if place not in spots(board):
        why = f"This board has no place {quote(place)}."
        raise Refusal(Rule.NO_SUCH_PLACE, why, "Tap something that is marked.")
    return spots(board)[place]

"""Writing a move for a record, with every space, link and icon spelt out."""

from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import PASSENGER
from trackside.engine.tramways.model.grid import Space, distance
from trackside.engine.tramways.model.moves import Deed, Move, Payment, Use


def write(board: Board, move: Move) -> str:
    deed = move.deed
    lose = ["lose", *map(str, move.lost)] if move.lost else []
    if isinstance(deed, moves.Administer):
        sites = list(deed.passengers)
        plays = [_use(use, sites) for use in move.payment]
        discard = ["discard", *map(str, deed.discards)] if deed.discards else []
        return " ".join([f"seat{deed.seat} admin", *(plays + lose + discard or ["keep"])])
    return " ".join([write_deed(board, deed), *write_payment(move.payment), *lose])


def write_payment(payment: Payment) -> list[str]:
    return ["with", *(_use(use, []) for use in payment)] if payment else []


def write_deed(board: Board, deed: Deed) -> str:
    match deed:
        case moves.Pick(card):
            return f"pick {card}"
        case moves.Bid(amount):
            return f"bid {amount}"
        case moves.Pass():
            return "pass"
        case moves.Build(path):
            verb = "build" if path[0] in board.site_at else "extend"
            end = _site(board, path[-1], path[-2]) if path[-1] in board.site_at else None
            start = _site(board, path[0], path[1])
            return f"{verb} {start} {'-'.join(path[1:-1])} {end or f'toward {path[-1]}'}"
        case moves.UpgradeLink(one, other):
            return f"upgrade {one} {other}"
        case moves.Construct(site, kind):
            return f"construct {site} {kind}"
        case moves.UpgradeBuilding(site):
            return f"upgrade {site}"
        case moves.Trip(start, legs, choice):
            ways = (f"{'boat' if k.owner is None else f'seat{k.owner}'} {k.to}" for k in legs)
            return f"trip {start} {' '.join(ways)} {write_choice(choice)}".strip()
        case moves.TakeMoney():
            return "take money"
        case moves.Administer():
            return "admin"


def write_choice(choice: moves.DestinationChoice | None) -> str:
    match choice:
        case moves.Buy(hp):
            return f"buy {hp}"
        case moves.Pick(card):
            return f"pick {card}"
    return "cash" if choice else ""


def _site(board: Board, space: Space, tile: Space) -> str:
    """The site's name, unless it touches the tile twice; then the space says which side."""
    site = board.site_at.get(space)
    if site and sum(distance(each, tile) == 1 for each in board.sites[site].spaces) == 1:
        return site
    return space


def _use(use: Use, sites: list[str]) -> str:
    icons = [f"{i}@{sites.pop(0)}" if i.kind == PASSENGER and sites else str(i) for i in use.icons]
    return f"{use.card}:{'+'.join(['strip'] * use.strip + icons)}".removesuffix(":")

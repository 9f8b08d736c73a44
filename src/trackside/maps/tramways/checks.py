"""Checks that a Tramways map is playable. Each fault names its place and its remedy."""

from collections import Counter
from collections.abc import Iterator

from trackside.engine.search import reachable
from trackside.engine.tramways.model.board import WATERS, Board
from trackside.engine.tramways.model.cards import BUILDING_TYPES, PLAIN_ICONS
from trackside.engine.tramways.model.grid import STEPS, Space, step
from trackside.engine.tramways.notation.reader import EVERY_FILLER, KEYWORDS
from trackside.engine.tramways.notation.verbs import OTHER_VERBS, VERBS
from trackside.engine.typed_moves import LEAD_INS, TRACK_NOUNS
from trackside.engine.words import key_of, listed
from trackside.maps.aliases import alias_faults
from trackside.maps.tramways.schema import MAX_ICONS, MapFile, SiteEntry

_NOTATION = (
    KEYWORDS
    | EVERY_FILLER
    | LEAD_INS
    | TRACK_NOUNS
    | {*VERBS, *OTHER_VERBS, *PLAIN_ICONS, "strip", "auto", "keep"}
)


def find_faults(file: MapFile, board: Board) -> Iterator[str]:
    for number, row in enumerate(file.terrain, 1):
        if len(row) != board.columns:
            yield f"Row {number} of `terrain` has {len(row)} spaces. Make it {board.columns}."
    yield from _naming_faults(file)
    names = [(site.title, (site.id, site.name), site.aliases) for site in board.sites.values()]
    yield from alias_faults(names, _NOTATION)
    owners: dict[Space, str] = {}
    for site in file.sites:
        yield from _site_faults(board, site)
        for space in site.spaces:
            if space in owners:
                yield f"Sites {owners[space]} and {site.id} both cover {space}. Move one of them."
            owners[space] = site.id
    yield from _river_faults(board)
    if file.min_players > file.max_players:
        yield "`min_players` is more than `max_players`. Lower it."
    if board.numbers.refills_of_each_type * len(BUILDING_TYPES) < board.numbers.rounds:
        yield "The refill deck has fewer cards than there are rounds. Raise `refills_of_each_type`."
    for players in range(file.min_players, file.max_players + 1):
        yield from _table_faults(file, board, players)


def _naming_faults(file: MapFile) -> Iterator[str]:
    keys = Counter(key for s in file.sites for key in {key_of(s.id), key_of(s.name or s.id)})
    ids = [key_of(site.id) for site in file.sites]
    starts = [*(key for key in keys if not key.isdecimal()), *sorted(KEYWORDS | VERBS.keys())]
    joined = {start + end for start in starts for end in ids}
    for site in file.sites:
        for name in dict.fromkeys((site.id, site.name or site.id)):
            key = key_of(name)
            if keys[key] > 1:
                yield f"More than one site is called {name}. Rename the one at {site.spaces[0]}."
            elif (
                key in KEYWORDS
                or key in joined
                or len(key) < 2 <= len(name)
                or (key[1:].isdecimal() and key[0].isalpha())
            ):
                yield f"The site name {name} would mean something else in a move. Rename it."


def _site_faults(board: Board, site: SiteEntry) -> Iterator[str]:
    where, parcel = f"Site {site.id}", site.kind == "parcel"
    if parcel != site.id.isdecimal():
        yield f"{where}: a Parcel's `id` is a number, and a building's is a word. Change it."
    if parcel != (site.card is not None):
        yield f"{where}: every Parcel has a `card`, and no building has one. Add or drop it."
    if site.card and len(site.card.icons) >= MAX_ICONS:
        yield f"{where}: with the Parcel's number, its card has over {MAX_ICONS} icons. Drop one."
    for space in site.spaces:
        if space not in board.terrain:
            yield f"{where} is off the board, at {space}. Move it."
        elif board.terrain[space] not in ("plain", "mountain"):
            yield f"{where} lies on water or a blocked space, at {space}. Move it."
    sides = [(space, step(space, way)) for space in site.spaces for way in STEPS]
    joined = reachable(site.spaces[0], lambda at: {step(at, way) for way in STEPS} & {*site.spaces})
    if joined.keys() != {*site.spaces}:
        yield f"{where} is in pieces: {listed(site.spaces)}. Its spaces must share sides."
    if site.id not in board.river and not any(near in board.rail_costs for _, near in sides):
        yield f"{where} is cut off: no tile can lie beside it. Free a space next to it."


def _river_faults(board: Board) -> Iterator[str]:
    for site, times in Counter(board.river).items():
        spaces = board.sites[site].spaces if site in board.sites else ()
        if not spaces:
            yield f"`river` names {site}, which is no site. Take it out."
        elif times > 1:
            yield f"`river` lists {site} {times} times. List it once."
        elif not any(board.terrain.get(step(s, way)) in WATERS for s in spaces for way in STEPS):
            yield f"`river` lists {site}, which touches no water. Move it, or take it out."


def _table_faults(file: MapFile, board: Board, players: int) -> Iterator[str]:
    numbers = board.numbers
    shown = (numbers.rounds - 1) * board.cards_shown(players) - numbers.parcels_in_auction
    piles = {
        "Parcels": (
            len(board.cards_of("parcel")),
            2 * numbers.parcels_a_pick * players + numbers.parcels_in_auction,
        ),
        "Development cards": (len(file.deck.development), numbers.book_size * players),
        "Auction cards": (len(board.auction_cards_for(players)), shown),
        **{
            f"{kind.title()} cards": (len(board.building_cards[kind]), tiles)
            for kind, tiles in board.supply.get(players, {}).items()
        },
    }
    for pile, (held, needed) in piles.items():
        if held < needed:
            yield f"Too few {pile} for {players} players: {held}, but {needed} needed. Add some."
    if players not in board.supply:
        yield f"`supply` has no entry for {players} players or fewer. Add one."

"""Builds a Tramways `Board` from a map file, and shows one as JSON or as text."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from trackside.engine.game import MapInfo
from trackside.engine.refusal import quote
from trackside.engine.tramways.model import cards
from trackside.engine.tramways.model.board import Board, Caption, Site
from trackside.engine.tramways.model.cards import BUILDING_TYPES, Card, CardId, CardKind, Icon
from trackside.engine.tramways.model.grid import space_at
from trackside.engine.tramways.model.numbers import MapRules, Numbers
from trackside.engine.words import counted, listed
from trackside.maps.fields import name_from_id
from trackside.maps.files import Faults, validated
from trackside.maps.tramways.checks import find_faults
from trackside.maps.tramways.schema import (
    MAX_PLAYERS,
    TERRAINS,
    CardFace,
    EditionKey,
    MapFile,
    SiteEntry,
)

FOLDER = Path(__file__).with_name("data")


def whole_document(document: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the map with all its rules and cards: its edition's, overridden by its own."""
    edition = validated(EditionKey, document).edition
    standard = json.loads((FOLDER / "editions" / f"{edition}.json").read_text(encoding="utf-8"))
    own = document.get("deck", {})
    if not isinstance(own, dict):
        raise Faults(
            [f"`deck`: should be an object, not {quote(own)}. Leave it out for the standard."]
        )
    numbers = _overlaid(standard["deck"]["numbers"], own.get("numbers", {}))
    whole = {**document, "deck": {**standard["deck"], **own, "numbers": numbers}}
    if standard["rules"]:
        own_rules = document.get("rules")
        whole["rules"] = _overlaid(standard["rules"], {} if own_rules is None else own_rules)
    return whole


def _overlaid(standard: object, own: object) -> object:
    if not (isinstance(standard, dict) and isinstance(own, dict)):
        return own
    return {**standard, **{key: _overlaid(standard.get(key), value) for key, value in own.items()}}


def shipped_rules(name: str) -> tuple[Numbers, MapRules]:
    """Returns the numbers and special rules of a shipped map's file, without building its board."""
    whole = whole_document(json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8")))
    return Numbers(**whole["deck"]["numbers"]), MapRules(**whole["rules"])


def load_board(document: Mapping[str, Any]) -> Board:
    """Returns the board of a map file's JSON, or raises `Faults` with all that is wrong."""
    document = whole_document(document)
    file = validated(MapFile, document)
    board = _build(file)
    if faults := list(find_faults(file, board)):
        raise Faults(faults)
    return board


def _numbered(kind: CardKind, first: CardId, faces: Iterable[CardFace]) -> list[Card]:
    return [Card(number, kind, *face) for number, face in enumerate(faces, first)]


def _cards(file: MapFile) -> list[Card]:
    deck, rail = file.deck, file.rules.generic_rail
    generic = _numbered("generic", cards.FIRST_GENERIC, deck.generic)
    if rail:
        stronger = {Icon(cards.RAIL, 2): Icon(cards.RAIL, rail)}
        generic = [replace(c, icons=tuple(stronger.get(i, i) for i in c.icons)) for c in generic]
    parcels = [
        Card(int(site.id), "parcel", (Icon(cards.PARCEL, int(site.id)), *face.icons), *face[1:])
        for site in file.sites
        if (face := site.card) and site.id.isdecimal()
    ]
    auction = (face for _, faces in sorted(deck.auction.items()) for face in faces)
    buildings = (face for kind in BUILDING_TYPES for face in deck.building.get(kind, ()))
    every = [
        *sorted(parcels, key=lambda card: card.id),
        *generic,
        *_numbered("development", cards.FIRST_DEVELOPMENT, deck.development),
        *_numbered("auction", cards.FIRST_AUCTION, auction),
        *_numbered("building", cards.FIRST_BUILDING, buildings),
    ]
    if file.rules.strip_on_every_card:
        return [replace(card, strip=not card.void) for card in every]
    return every


def _site(site: SiteEntry) -> Site:
    spaces = tuple(site.spaces)
    if site.kind == "parcel":
        return Site(site.id, site.name or "", None, spaces, site.aliases)
    return Site(site.id, site.name or name_from_id(site.id), site.kind, spaces, site.aliases)


def _build(file: MapFile) -> Board:
    deck, least = file.deck, file.min_players
    thresholds = (players for players, faces in sorted(deck.auction.items()) for _ in faces)
    building_ids = iter(range(cards.FIRST_BUILDING, cards.FIRST_BUILDING + 99))
    name = file.name or name_from_id(file.id)
    return Board(
        MapInfo(file.id, name, file.about, least, file.max_players, least, file.edition),
        columns=len(file.terrain[0]),
        rows=len(file.terrain),
        terrain={
            space_at(column, row): TERRAINS[sign]
            for row, signs in enumerate(file.terrain)
            for column, sign in enumerate(signs)
        },
        sites={site.id: _site(site) for site in file.sites},
        river=tuple(file.river),
        cards={card.id: card for card in _cards(file)},
        auction_cards=dict(enumerate(thresholds, cards.FIRST_AUCTION)),
        building_cards={
            kind: tuple(next(building_ids) for _ in deck.building.get(kind, ()))
            for kind in BUILDING_TYPES
        },
        # An entry holds until one for more players replaces it.
        supply={
            players: {kind: tiles.get(kind, 0) for kind in BUILDING_TYPES}
            for fewest, tiles in sorted(file.supply.items())
            for players in range(fewest, MAX_PLAYERS + 1)
        },
        numbers=deck.numbers,
        rules=file.rules,
        captions=tuple(Caption(c.text, c.x, c.y, c.upright) for c in file.captions),
    )


def board_as_json(board: Board, players: int) -> dict[str, Any]:
    signs = {terrain: sign for sign, terrain in TERRAINS.items()}
    in_play = {
        *(card.id for card in board.cards.values() if card.kind not in ("auction", "building")),
        *board.auction_cards_for(players),
        *(c for kind, n in board.supply[players].items() for c in board.building_cards[kind][:n]),
    }
    return {
        "id": board.info.id,
        "edition": board.info.edition,
        "terrain": [
            "".join(signs[board.terrain[space_at(column, row)]] for column in range(board.columns))
            for row in range(board.rows)
        ],
        "sites": [
            {"id": s.id, "kind": s.printed or "parcel", "name": s.name or None, "spaces": s.spaces}
            for s in board.sites.values()
        ],
        "river": board.river,
        "rules": board.rules.model_dump(),
        "supply": board.supply[players],
        "cards": [
            {
                "id": card.id,
                "kind": card.kind,
                "strip": card.strip,
                "icons": [str(icon) for icon in card.icons],
                "consequence": card.consequence,
            }
            for card in board.cards.values()
            if card.id in in_play
        ],
        "numbers": board.numbers.model_dump(),
    }


def board_as_text(board: Board, players: int) -> str:
    tiles = (f"{count} {kind.title()}" for kind, count in board.supply[players].items())
    lines = [
        f"{board.columns} by {board.rows} spaces. Supply for {counted(players, 'player')}: "
        f"{listed(tiles)}."
    ]
    for kind in (*BUILDING_TYPES, None):
        sites = (f"{s.id} {s.spaces[0]}" for s in board.sites.values() if s.printed == kind)
        lines.append(f"  {kind or 'parcel'}: {', '.join(sites)}")
    if board.river:
        lines.append(f"  river: {', '.join(board.river)}")
    return "\n".join(lines)

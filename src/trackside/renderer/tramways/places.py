"""The places that a player can point at: sites and spaces, by their proper names or as typed."""

import re

from trackside.engine.refusal import Refusal, quote
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.grid import Space, space_at
from trackside.engine.words import fold, grid_reference

MAX_PLACES = 8
_MAX_WORDS = 12  # in a name
_FILLERS = frozenset(("and", "the", "parcel", "parcels", "to"))


def place_names(board: Board) -> list[str]:
    """The buildings by name, and then the Parcels."""
    sites = board.sites.values()
    return [
        *sorted(s.title for s in sites if s.printed),
        *(s.title for s in sites if not s.printed),
    ]


def spaces_at(board: Board, place: str) -> tuple[Space, ...]:
    """The spaces of a place that `read_places` has named."""
    return next((site.spaces for site in board.sites.values() if site.title == place), (place,))


def read_places(board: Board, typed: str) -> tuple[str, ...]:
    found: list[str] = []
    for part in re.split(r"[,;&+]", fold(typed)):
        words = re.findall(r"[^\W_]+", part)
        while words:
            place, length = _place_ahead(board, words)
            if not place and words[0] not in _FILLERS:
                raise _unknown(board, words)
            found += [place] * bool(place)
            words = words[length:]
    places = tuple(dict.fromkeys(found))
    if not places:
        raise Refusal("no-place", "That names no place.", _how_to_name(board))
    if len(places) > MAX_PLACES:
        why = f"That is {len(places)} places, and a picture can ring {MAX_PLACES}."
        raise Refusal("too-many-places", why, "Leave some out.")
    return places


def _place_ahead(board: Board, words: list[str]) -> tuple[str, int]:
    """The place that the most words at the start name, if any do, and how many they are."""
    for length in range(1 if words[0].isdecimal() else min(_MAX_WORDS, len(words)), 0, -1):
        run = " ".join(words[:length])
        space = grid_reference(run) or ""
        if site := board.site_names.find(run) or board.site_at.get(space):
            return board.title(site), length
        if space in board.terrain:
            return space, length
    return "", 1


def _unknown(board: Board, words: list[str]) -> Refusal:
    """The refusal of the words up to the next place, with a guess at any start of them."""
    ends = (
        n for n in range(1, len(words)) if words[n] == "and" or _place_ahead(board, words[n:])[0]
    )
    end = next(ends, len(words))
    runs = (" ".join(words[:length]) for length in range(min(len(words), _MAX_WORDS), 0, -1))
    guess = next(filter(None, map(board.site_names.hint, runs)), "")
    why = f"There is no place {quote(' '.join(words[:end]))} on this board."
    return Refusal("unknown-place", why, guess + _how_to_name(board))


def _how_to_name(board: Board) -> str:
    last = space_at(board.columns - 1, board.rows - 1)
    return f"Name a building, a Parcel's number, or a space from A1 to {last}."

"""Autocomplete: matching a half-typed move against whole ones."""

from collections.abc import Iterable
from functools import cache, lru_cache

from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.notation.reader import (
    DOLLARS,
    EVERY_FILLER,
    OTHER_TYPE_WORDS,
    Reader,
)
from trackside.engine.tramways.notation.verbs import OTHER_VERBS, VERBS, family_of, read_opening
from trackside.engine.typed_moves import TRACK_NOUNS, leading_number

_UNWRITTEN = TRACK_NOUNS | {*DOLLARS, "passenger", "parcel", "card", "building", "boat", "with"}
_TYPES = {word: kind for kind, others in OTHER_TYPE_WORDS.items() for word in others}


def begun_words(board: Board, typed: str) -> list[str]:
    """The words that tell which move is meant, as the notation has them."""
    reader = Reader(board, typed)
    verb = family_of(read_opening(reader)[1])
    if not (verb or reader.words):  # `i` may also begin `industry`
        return [word for word in Reader(board, typed).words if len(word) == 1][-1:]
    words = [verb] * bool(verb)
    while not reader.done:
        ahead, word = reader.site_ahead(), reader.words[0]
        number, length = leading_number(reader.words) or (None, 1)
        if ahead:
            length = ahead[1]
            words += [ahead[0]] if length > 1 else [word]
        elif number is not None:
            words.append(str(number))
        elif verb == "bid" and word.removeprefix("money").isdecimal():
            words.append(word.removeprefix("money"))
        elif word not in _UNWRITTEN:
            words.append(_TYPES.get(word, word))
        del reader.words[:length]
    return words


def fits(board: Board, candidate: str, begun: list[str]) -> bool:
    """Whether each typed word begins a word of the move, or of a name of a site in it."""
    spellings = candidate.split()
    verb = spellings[0]
    for site in board.sites.keys() & {*spellings}:
        spellings += _site_words(board, site)
    if len(begun) > 1:
        spellings += {"construct": ["build"], "pick": ["take"]}.get(verb, [])
        if verb == "trip" and "passenger".startswith(begun[1]):
            spellings.append("take")
    *whole, last = begun or [""]
    # The last word may also be the start of one that the notation does without.
    unfinished = _UNWRITTEN | EVERY_FILLER if whole else _synonyms(verb)
    return all(_begins(word, spellings) for word in whole) and (
        _begins(last, spellings) or (len(last) > 2 and _begins(last, unfinished))
    )


@lru_cache(maxsize=256)
def _site_words(board: Board, site: SiteId) -> frozenset[str]:
    names = (Reader(board, name).words for name in board.site_names.spellings(site))
    return frozenset(word for words in names for word in (*words, "".join(words)))


@cache
def _synonyms(verb: str) -> set[str]:
    return {word for word, meant in (VERBS | OTHER_VERBS).items() if family_of(meant) == verb}


def _begins(word: str, spellings: Iterable[str]) -> bool:
    return any(each.startswith(word) for each in spellings)

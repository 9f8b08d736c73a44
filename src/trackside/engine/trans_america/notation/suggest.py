"""Moves to offer a player, also as completions of what they have typed so far."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile

from trackside.engine.draft import MAX_SUGGESTIONS, Choice
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.advice import (
    RatedTracks,
    ranked_hubs,
    ranked_tracks,
    ranked_turns,
)
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Hand, SeatView
from trackside.engine.trans_america.notation.parser import parse, tokens_of
from trackside.engine.trans_america.notation.reader import (
    BLACK,
    COLOUR_WORDS,
    COLOURED,
    FILLERS,
    LINKS,
    TOWARD,
)
from trackside.engine.trans_america.rules.legality import Turn, check_move
from trackside.engine.words import key_of, listed

_BEFORE_A_PLACE = FILLERS | TOWARD | {"hub"}
_COLOURED_OFFERS = 3
_MAX_TOKENS = 40  # more than any move has; completing takes the square of their number


def suggest(setup: Setup, view: SeatView, typed: str = "") -> tuple[Choice, ...]:
    if view.position.to_move != view.seat:
        return ()
    tokens = tokens_of(typed)
    if len(tokens) > _MAX_TOKENS:
        return ()
    if view.seat not in view.position.hubs:
        return _distinct(_hub_choices(setup, view, typed, tokens))
    turn = Turn.of(setup, view.position, view.seat)
    if tokens:
        found = _completions(turn, view, typed, tokens)
        return _distinct(_choice(setup, rated) for rated in found)
    return _offer(turn, ranked_turns(turn, view.hand))


def suggest_second(turn: Turn, hand: Hand) -> tuple[Choice, ...]:
    return _offer(turn, ranked_tracks(turn, hand, turn.options()))


def _offer(turn: Turn, ranked: list[RatedTracks]) -> tuple[Choice, ...]:
    """The ranked moves, the first few of them also with their last track coloured."""
    offers = []
    for place, rated in enumerate(ranked[:MAX_SUGGESTIONS]):
        offers.append(rated)
        if place < _COLOURED_OFFERS:
            *earlier, last = rated.tracks
            before = turn.lay(earlier[0]) if len(earlier) > len(turn.laid) else turn
            coloured = replace(last, coloured=True)
            if before.allows(coloured):
                offers.append(replace(rated, tracks=(*earlier, coloured)))
    return _distinct(_choice(turn.setup, rated) for rated in offers)


def _distinct(choices: Iterable[Choice]) -> tuple[Choice, ...]:
    return tuple({choice.text: choice for choice in choices}.values())[:MAX_SUGGESTIONS]


def _choice(setup: Setup, rated: RatedTracks) -> Choice:
    tracks = rated.tracks
    cities = [setup.city_at[track.end].name for track in tracks if track.end in setup.city_at]
    notes = [
        f"to {listed(dict.fromkeys(cities))}" if cities else "",
        "double line" if tracks[0].line in setup.board.doubles else "",
        "coloured" if any(track.coloured for track in tracks) else "",
        {None: "", 0: "joins all your cities"}.get(rated.to_go, f"route has {rated.to_go} to go"),
    ]
    move = str(LayTracks(tracks))
    return Choice(move, move, ", ".join(filter(None, notes)))


def _spellings(setup: Setup, junction: Junction) -> list[str]:
    city = setup.city_at.get(junction)
    return [junction.lower(), *map(key_of, setup.city_names.spellings(city) if city else ())]


def _beginnings(tokens: list[str]) -> list[str]:
    """The text run together, with ever fewer filler words: `at` may also begin `Atlanta`."""
    lead = len(list(takewhile(_BEFORE_A_PLACE.__contains__, tokens)))
    rest = [BLACK if word in TOWARD else word for word in tokens[lead:]]
    plain = [word for word in rest if word not in FILLERS]
    last = tokens[-1:] if rest and rest[-1] in FILLERS else []
    ways = (*(tokens[at:] for at in range(lead + 1)), [*plain, *last], plain)
    return list(dict.fromkeys("".join(way) for way in ways))


def _hub_choices(setup: Setup, view: SeatView, typed: str, tokens: list[str]) -> Iterator[Choice]:
    ranked = ranked_hubs(setup, view)
    spellings = {site: _spellings(setup, site) for site, _ in ranked}
    words = [token for token in tokens if token not in LINKS]
    sites: set[Junction] = set()
    for begun in _beginnings([] if words == ["hu"] else words):
        sites = sites or {at for at in spellings if any(s.startswith(begun) for s in spellings[at])}
    meant = _legal_move(setup, view, typed)
    for site, detour in sorted(ranked, key=lambda entry: PlaceHub(entry[0]) != meant):
        if site in sites or PlaceHub(site) == meant:
            city = setup.city_at.get(site)
            notes = [
                city.name if city else "",
                "your city" if city and city.name in view.hand else "",
                {None: "", 0: "on your cheapest route"}.get(detour, f"adds {detour} to your route"),
            ]
            move = str(PlaceHub(site))
            yield Choice(move, move, ", ".join(filter(None, notes)))


def _completions(
    turn: Turn, view: SeatView, typed: str, tokens: list[str]
) -> Iterator[RatedTracks]:
    """The typed move if it is legal, then its second tracks, then first tracks that start so."""
    for cut in range(len(tokens), 1, -1):
        rest = tokens[cut:]
        move = _legal_move(turn.setup, view, " ".join(tokens[:cut]) if rest else typed)
        if not isinstance(move, LayTracks):
            continue
        tracks = move.tracks
        before = turn.lay(tracks[0]) if len(tracks) == 2 else turn
        if not rest:
            yield from ranked_tracks(before, view.hand, tracks[-1:])
        if len(tracks) == 1:
            if rest and rest[0] in LINKS:
                rest = [tracks[0].end.lower(), *rest]
            yield from _starting_with(turn.lay(tracks[0]), view.hand, rest)
    yield from _starting_with(turn, view.hand, tokens)


def _legal_move(setup: Setup, view: SeatView, text: str) -> Move | None:
    try:
        return check_move(setup, view.position, view.seat, parse(setup, view, text))
    except Refusal:
        return None


def _starting_with(turn: Turn, hand: Hand, tokens: list[str]) -> list[RatedTracks]:
    coloured = COLOURED in tokens or not COLOUR_WORDS.isdisjoint(tokens)
    spellings = cache(partial(_spellings, turn.setup))

    def matches(track: Track, begun: str) -> bool:
        return any(
            f"{start}{link}{end}".startswith(begun)
            for way in (track, track.reversed())
            for start in spellings(way.start)
            for link in (BLACK, "")
            for end in spellings(way.end)
        )

    found: list[Track] = []
    for begun in _beginnings([word for word in tokens if word not in COLOUR_WORDS]):
        found = found or [k for k in turn.options() if matches(k, begun.replace(COLOURED, BLACK))]
    tracks = (replace(track, coloured=coloured) for track in found)
    return ranked_tracks(turn, hand, filter(turn.allows, tracks) if coloured else tracks)

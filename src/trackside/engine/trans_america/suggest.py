"""Moves to offer a player, also as completions of what they have typed so far."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from trackside.engine.draft import MOST_SUGGESTIONS, Choice
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.lattice import Junction
from trackside.engine.trans_america.legality import Turn, check_move
from trackside.engine.trans_america.moves import LayTracks, PlaceHub, Track
from trackside.engine.trans_america.notation import BLACK, COLOURED, LINKS, parse, tokens_of
from trackside.engine.trans_america.ranking import Rated, ranked_hubs, ranked_tracks, ranked_turns
from trackside.engine.trans_america.setup import Setup
from trackside.engine.trans_america.state import Hand, SeatView
from trackside.engine.words import key_of, listed

_COLOURED_OFFERS = 3
_MOST_TOKENS = 40  # more than any move has; completing takes the square of their number


def suggest(setup: Setup, view: SeatView, typed: str = "") -> tuple[Choice, ...]:
    if view.position.to_move != view.seat:
        return ()
    tokens = tokens_of(typed)
    if len(tokens) > _MOST_TOKENS:
        return ()
    if view.seat not in view.position.hubs:
        return _distinct(_hub_choices(setup, view, tokens))
    turn = Turn.of(setup, view.position, view.seat)
    if tokens:
        return _distinct(_choice(setup, rated) for rated in _completions(turn, view, tokens))
    return _offer(turn, ranked_turns(turn, view.hand))


def suggest_second(turn: Turn, hand: Hand) -> tuple[Choice, ...]:
    return _offer(turn, ranked_tracks(turn, hand, turn.options()))


def _offer(turn: Turn, ranked: list[Rated]) -> tuple[Choice, ...]:
    """The ranked moves, the first few of them also with their last track coloured."""
    offers = []
    for place, rated in enumerate(ranked[:MOST_SUGGESTIONS]):
        offers.append(rated)
        if place < _COLOURED_OFFERS:
            *earlier, last = rated.tracks
            before = turn.lay(earlier[0]) if len(earlier) > len(turn.laid) else turn
            coloured = replace(last, coloured=True)
            if before.allows(coloured):
                offers.append(replace(rated, tracks=(*earlier, coloured)))
    return _distinct(_choice(turn.setup, rated) for rated in offers)


def _distinct(choices: Iterable[Choice]) -> tuple[Choice, ...]:
    return tuple({choice.text: choice for choice in choices}.values())[:MOST_SUGGESTIONS]


def _choice(setup: Setup, rated: Rated) -> Choice:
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
    return [junction.lower(), key_of(city.name)] if city else [junction.lower()]


def _hub_choices(setup: Setup, view: SeatView, tokens: list[str]) -> Iterator[Choice]:
    begun = "".join(token for token in tokens if token not in ("hub", *LINKS))
    begun = "" if begun == "hu" else begun
    ranked = ranked_hubs(setup, view)
    ranked.sort(key=lambda entry: begun not in _spellings(setup, entry[0]))
    for site, detour in ranked:
        if any(spelling.startswith(begun) for spelling in _spellings(setup, site)):
            city = setup.city_at.get(site)
            notes = [
                city.name if city else "",
                "your city" if city and city.name in view.hand else "",
                {None: "", 0: "on your cheapest route"}.get(detour, f"adds {detour} to your route"),
            ]
            move = str(PlaceHub(site))
            yield Choice(move, move, ", ".join(filter(None, notes)))


def _completions(turn: Turn, view: SeatView, tokens: list[str]) -> Iterator[Rated]:
    """The typed move if it is legal, then its second tracks, then first tracks that start so."""
    for cut in range(len(tokens), 1, -1):
        tracks = _legal_tracks(turn.setup, view, tokens[:cut])
        if not tracks:
            continue
        before = turn.lay(tracks[0]) if len(tracks) == 2 else turn
        rest = tokens[cut:]
        if not rest:
            yield from ranked_tracks(before, view.hand, tracks[-1:])
        if len(tracks) == 1:
            if rest and rest[0] in LINKS:
                rest = [tracks[0].end.lower(), *rest]
            yield from _starting_with(turn.lay(tracks[0]), view.hand, rest)
    yield from _starting_with(turn, view.hand, tokens)


def _legal_tracks(setup: Setup, view: SeatView, tokens: list[str]) -> tuple[Track, ...]:
    try:
        move = check_move(setup, view.position, view.seat, parse(setup, view, " ".join(tokens)))
    except Refusal:
        return ()
    return move.tracks if isinstance(move, LayTracks) else ()


def _starting_with(turn: Turn, hand: Hand, tokens: list[str]) -> list[Rated]:
    coloured = COLOURED in tokens
    begun, link = "".join(tokens), COLOURED if coloured else BLACK

    def matches(track: Track) -> bool:
        return any(
            f"{start}{link}{end}".startswith(begun)
            for way in (track, track.reversed())
            for start in _spellings(turn.setup, way.start)
            for end in _spellings(turn.setup, way.end)
        )

    tracks = (replace(track, coloured=coloured) for track in turn.options() if matches(track))
    return ranked_tracks(turn, hand, filter(turn.allows, tracks) if coloured else tracks)

"""Moves to offer a player, also as completions of what they have typed so far."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile

from trackside.engine.draft import MAX_SUGGESTIONS, Choice
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.advice.aims import (
    Aim,
    Networks,
    aim_of,
    aims_of,
    joining,
    rival_networks,
)
from trackside.engine.trans_america.advice.proposals import proposed_hubs, proposed_turns
from trackside.engine.trans_america.advice.ranking import (
    NextTracks,
    RatedTracks,
    ranked_hubs,
    ranked_tracks,
)
from trackside.engine.trans_america.model.lattice import Junction, Line, bearing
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
_MAX_OFFERS_OF_A_LINE = 2
_MAX_TOKENS = 40  # more than any move has; completing takes the square of their number

_Offer = tuple[RatedTracks, Aim | None]


def suggest(setup: Setup, view: SeatView, typed: str = "") -> tuple[Choice, ...]:
    if view.position.to_move != view.seat:
        return ()
    tokens = tokens_of(typed)
    if len(tokens) > _MAX_TOKENS:
        return ()
    if view.seat not in view.position.hubs:
        return _distinct(_hub_choices(setup, view, typed, tokens))
    turn = Turn.of(setup, view.position, view.seat)
    aims = aims_of(turn, view) if setup.hints else []
    rivals = rival_networks(turn, view)
    if tokens:
        found = _completions(turn, view, typed, tokens)
        return _distinct(_choice(setup, each, aim_of(aims, each.tracks), rivals) for each in found)
    tracks = NextTracks(turn, view.hand)
    offers: list[_Offer] = [(each.rated, each.aim) for each in proposed_turns(tracks, aims)]
    offers += ((rated, aim_of(aims, rated.tracks)) for rated in tracks.whole_turns())
    return _varied(turn, offers, rivals)


def suggest_second(
    turn: Turn, hand: Hand, aims: Sequence[Aim] = (), rivals: Networks = ()
) -> tuple[Choice, ...]:
    ranked = ranked_tracks(turn, hand, turn.options())
    return _varied(turn, ((rated, aim_of(aims, rated.tracks[-1:])) for rated in ranked), rivals)


def hub_choices(setup: Setup, view: SeatView) -> tuple[Choice, ...]:
    """The suggested hubs for a menu, named by where they are."""
    return _named_by_place(suggest(setup, view))


def turn_choices(turn: Turn, view: SeatView) -> tuple[Choice, ...]:
    """The suggested ways to go on with a turn, for a menu, named by where they lead."""
    if not turn.laid:
        return _named_by_place(suggest(turn.setup, view))
    aims, rivals = aims_of(turn, view), rival_networks(turn, view)
    return _named_by_place(suggest_second(turn, view.hand, aims, rivals))


def _named_by_place(choices: Iterable[Choice]) -> tuple[Choice, ...]:
    """The choices, each with the first part of its detail put before its label."""
    named = []
    for choice in choices:
        where, _, rest = choice.detail.partition(", ")
        named.append(Choice(f"{where[0].upper()}{where[1:]}: {choice.text}", choice.text, rest))
    return tuple(named)


def _varied(turn: Turn, offers: Iterable[_Offer], rivals: Networks) -> tuple[Choice, ...]:
    """The moves that repeat no track too often, the first few also with their last coloured."""
    choices: list[Choice] = []
    uses: Counter[Line] = Counter()
    seen: set[frozenset[Line]] = set()
    for rated, aim in offers:
        lines = frozenset(track.line for track in rated.tracks[len(turn.laid) :])
        if lines in seen or any(uses[line] >= _MAX_OFFERS_OF_A_LINE for line in lines):
            continue
        seen.add(lines)
        uses.update(lines)
        choices.append(_choice(turn.setup, rated, aim, rivals))
        if len(seen) <= _COLOURED_OFFERS:
            *earlier, last = rated.tracks
            tracks = (*earlier, replace(last, coloured=True))
            if turn.allows(*tracks[len(turn.laid) :]):
                choices.append(_choice(turn.setup, replace(rated, tracks=tracks), aim, rivals))
        if len(choices) >= MAX_SUGGESTIONS:
            break
    return _distinct(choices)


def _distinct(choices: Iterable[Choice]) -> tuple[Choice, ...]:
    return tuple({choice.text: choice for choice in choices}.values())[:MAX_SUGGESTIONS]


def _choice(setup: Setup, rated: RatedTracks, aim: Aim | None, rivals: Networks) -> Choice:
    tracks = rated.tracks
    if aim:
        heading = aim.heading(tracks)
    elif cities := [setup.name_of(track.end) for track in tracks if track.end in setup.city_at]:
        heading = f"to {listed(dict.fromkeys(cities))}"
    else:
        heading = _directions(setup, tracks)
    notes = [
        heading,
        "double line" if tracks[0].line in setup.board.doubles else "",
        "coloured" if any(track.coloured for track in tracks) else "",
        joining(rivals, tracks),
        {None: "", 0: "joins all your cities"}.get(rated.to_go, f"route has {rated.to_go} to go"),
    ]
    move = str(LayTracks(tracks))
    return Choice(move, move, ", ".join(filter(None, notes)))


def _directions(setup: Setup, tracks: Sequence[Track]) -> str:
    """Which way tracks run and near which city: as one if they make a chain, or else each."""
    first, last = tracks[0], tracks[-1]
    ways: dict[str, list[str]] = {}
    for run in [Track(first.start, last.end)] if first.end == last.start else tracks:
        ways.setdefault(setup.nearest_city(run.end).name, []).append(bearing(run.start, run.end))
    return listed(f"{listed(dict.fromkeys(each))} near {city}" for city, each in ways.items())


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
    proposed = proposed_hubs(setup, view) if setup.hints else []
    ranked.sort(key=lambda entry: (PlaceHub(entry[0]) != meant, entry[0] not in proposed))
    for site, detour in ranked:
        if site in sites or PlaceHub(site) == meant:
            city = setup.city_at.get(site)
            notes = [
                city.name if city else f"near {setup.nearest_city(site).name}",
                "your city" if city and city.name in view.hand else "",
                "joins a rival's hub" if site in view.position.hubs.values() else "",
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

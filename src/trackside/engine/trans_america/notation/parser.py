"""Reading moves as people type them. Printing is in `moves`."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from trackside.engine.refusal import Refusal, ambiguous, quote
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.notation import reader
from trackside.engine.trans_america.notation.reader import (
    BLACK,
    COLOURED,
    COMMA,
    LINKS,
    TOWARD,
    is_place,
    read_items,
)
from trackside.engine.trans_america.rules.legality import Rule, Turn, hub_sites, second_hub
from trackside.engine.typed_moves import DIRECTIONS, in_travel_order
from trackside.engine.words import listed

_LINKING = TOWARD | {*LINKS}

_WordsBetween = list[str]  # the words and signs before a place
_Chain = list[Track]


def tokens_of(text: str) -> list[str]:
    """Folded words, and a `-` or `=` for each link between them."""
    return [token for token in reader.tokens_with_commas(text) if token != COMMA]


def parse(setup: Setup, view: SeatView, text: str) -> Move:
    tokens = reader.tokens_with_commas(text)
    try:
        items = read_items(setup, tokens, lambda: how_to_write(setup, view))
        if (move := _move(setup, view, text, items)) is None:
            why = f"{quote(text)} is not a move." if text.strip() else "The move is empty."
            raise Refusal(Rule.UNREADABLE, why, how_to_write(setup, view))
    except Refusal:
        # No spelling would help a second hub. But `from my hub to Bostn` is about track.
        if view.seat in view.position.hubs and "hub" in tokens and _LINKING.isdisjoint(tokens):
            raise second_hub(setup, view.position, view.seat) from None
        raise
    return move


def split_at_places(items: Iterable[str]) -> tuple[list[Junction], list[_WordsBetween]]:
    """The places; and the words before each, then those after the last."""
    places: list[Junction] = []
    joints: list[_WordsBetween] = [[]]
    for item in items:
        if is_place(item):
            places.append(item)
            joints.append([])
        elif item in reader.VERBS or item in reader.ABOUT_TRACK:  # the `to` of `I want to lay`
            joints[-1] = [*(word for word in joints[-1] if word != "to"), item]
        else:
            joints[-1].append(item)
    return places, joints


def direction_in(joint: _WordsBetween) -> str:
    """The last direction among these words: `from`, `via`, `to`, or "" for none."""
    words = ("to" if word in TOWARD else DIRECTIONS.get(word) for word in reversed(joint))
    return next(filter(None, words), "")


def _move(setup: Setup, view: SeatView, text: str, items: list[str]) -> Move | None:
    places, (lead, *joints) = split_at_places(items)
    words, has_hub = set(items), view.seat in view.position.hubs
    if words & reader.PASSES:
        return None if places or "hub" in words else LayTracks(())
    if not places or _links(joints.pop()) or COLOURED in lead:
        return None
    only_a_place = not (_links(lead) or words & reader.ABOUT_TRACK or words & reader.COLOUR_WORDS)
    if len(places) == 1 and ("hub" in words or (only_a_place and not has_hub)):
        return PlaceHub(places[0])
    if "hub" in words or BLACK in lead or any(_links(joint) > 1 for joint in joints):
        return None

    network = Turn.of(setup, view.position, view.seat).network if has_hub else set()
    if len(places) == 1:
        readings = _ways_to(setup, view, places[0]) if has_hub and places[0] not in network else []
        if readings and not _links(lead):
            tracks = listed((f"`{chains[0][0]}`" for chains in readings), "or")
            raise Refusal(Rule.UNREADABLE, "A track has two ends.", f"Write {tracks}.")
    else:
        readings = _readings(setup, places, [lead, *joints])
    moves = [_with_colour(_outwards(chains, network), items) for chains in readings]
    if len(moves) > 1 and all(moves):
        raise ambiguous(Rule.AMBIGUOUS, text, map(str, moves))
    return moves[0] if len(moves) == 1 else None


def _links(joint: _WordsBetween) -> int:
    return sum(word in _LINKING for word in joint)


def _ways_to(setup: Setup, view: SeatView, end: Junction) -> list[list[_Chain]]:
    options = Turn.of(setup, view.position, view.seat).options()
    return [[[track]] for track in options if track.end == end]


def _readings(
    setup: Setup, places: list[Junction], joints: list[_WordsBetween]
) -> list[list[_Chain]]:
    """Each way to take two or more places as chains of tracks, given the words before each."""
    ends = zip(pairwise(places), joints[1:], strict=True)
    steps = [Track(start, end, COLOURED in joint) for (start, end), joint in ends]
    if len(places) == 2:
        return [[steps]]
    if len(places) == 3:
        return _three_places(setup, places, joints, steps)
    if len(places) == 4 and not _links(joints[2]):
        first, middle, last = steps
        pause = max(_pause(joints[1]), _pause(joints[3]))
        could_be_track = middle.line in setup.board.costs.keys() - {first.line, last.line}
        if could_be_track and _pause(joints[2]) <= pause and "from" not in joints[2]:
            why = "Four junctions in a row would be three tracks, and a turn has at most two."
            remedy = f"Write `{first} {middle}`, or `{first} {last}`."
            raise Refusal(Rule.AMBIGUOUS, why, remedy)
        return [[[first], [last]]]
    chains: list[_Chain] = [[]]
    for step, joint in zip(steps, joints[1:], strict=True):
        if _links(joint):
            chains[-1].append(step)
        else:
            chains.append([])
    return [chains] if all(chains) else []


def _pause(joint: _WordsBetween) -> int:
    """How far the words keep two places apart."""
    return 0 if _links(joint) else 1 + ("and" in joint) + 2 * (COMMA in joint or "then" in joint)


def _three_places(
    setup: Setup, places: list[Junction], joints: list[_WordsBetween], steps: _Chain
) -> list[list[_Chain]]:
    _, one, other = joints
    directions = [direction_in(joint) for joint in joints]
    if {"from", "via"} & {*directions[1:]}:
        if {"and", *LINKS} & {*one, *other} or not all(directions[1:]):
            return []
        path = in_travel_order(zip(directions, places, strict=True))
        return [[[Track(*ends) for ends in pairwise(path)]]]
    if "then" in other:
        return [[steps]]
    if "and" in other:  # `E9 to E8 and F8` may go on from E8, or again from E9
        fork = replace(steps[1], start=places[0])
        both = [[steps], [steps[:1], [fork]]]
        return [way for way in both if way[-1][-1].line in setup.board.costs] or both[:1]
    return [[steps]] if _links(one) == _links(other) else []


def _outwards(chains: list[_Chain], network: set[Junction]) -> list[Track]:
    tracks = [track for chain in chains for track in chain]
    if len(chains) == 1 and network.isdisjoint(tracks[0].line) and tracks[-1].end in network:
        return [track.reversed() for track in reversed(tracks)]
    return tracks


def _with_colour(tracks: list[Track], items: list[str]) -> LayTracks | None:
    """The move, unless `coloured` leaves open which track, or `two tracks` miscounts them."""
    counted = sum(reader.COUNTS.get(word, 0) for word in items)
    if counted and counted + ("another" in items) != len(tracks):
        return None
    if reader.COLOUR_WORDS.isdisjoint(items) or COLOURED in items:
        return LayTracks(tuple(tracks))
    if len(tracks) > 1:
        first, second, *_ = tracks
        example = LayTracks((first, replace(second, coloured=True)))
        why = "That does not say clearly which track is coloured."
        raise Refusal(Rule.AMBIGUOUS, why, f"Write a coloured one with `=`, as in `{example}`.")
    return LayTracks((replace(tracks[0], coloured=True),))


def how_to_write(setup: Setup, view: SeatView) -> str:
    position = view.position
    if view.seat not in position.hubs:
        sites = hub_sites(setup, position)
        return f"Place your hub on a junction or a city, as in `hub {sites[len(sites) // 2]}`."
    example = Turn.of(setup, position, view.seat).nearest_option() or "E9-E8"
    return f"Write each track as its two ends, as in `{example}`, with a space before a second one."

"""Reading moves as people type them. Printing is in `moves`."""

import re
from itertools import pairwise

from trackside.engine.refusal import Refusal, quote
from trackside.engine.trans_america.lattice import Junction, junction_named
from trackside.engine.trans_america.legality import Rule, Turn, check_on_board, hub_sites
from trackside.engine.trans_america.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.setup import Setup
from trackside.engine.trans_america.state import SeatView
from trackside.engine.words import Names, fold

BLACK, COLOURED = "-", "="
LINKS = (BLACK, COLOURED)
_DASHES = re.compile(r"[-‐‑‒–—―−→>~]+")
_TOKEN = re.compile(r"[^\W_]+|-|=+")
# `hubE9`, and the city that messages print after a junction, as in `E9 (Omaha)`.
_HUB_RUN_ON = re.compile(r"\bhub(?=[a-z][0-9])")
_CITY_AFTER_JUNCTION = re.compile(r"(?<=[0-9]) *\([^()0-9]*\)")
_FILLERS = frozenset(("play", "move", "lay", "place", "at", "on", "in", "from", "and", "then"))
_LONGEST_NAME = 7  # in tokens


def tokens_of(text: str) -> list[str]:
    """Folded words, and a `-` or `=` for each link between them."""
    plain = _HUB_RUN_ON.sub("hub ", _CITY_AFTER_JUNCTION.sub(" ", fold(text)))
    plain = _DASHES.sub(BLACK, plain.replace("=>", COLOURED))
    return [COLOURED if token[0] == COLOURED else token for token in _TOKEN.findall(plain)]


def parse(setup: Setup, view: SeatView, text: str) -> Move:
    items = read_places(setup, view, tokens_of(text))
    places = [item for item in items if item not in (*LINKS, "hub", "pass")]
    has_hub = view.seat in view.position.hubs
    if items == ["pass"]:
        return LayTracks(())
    if len(places) == 1 and (
        sorted(items) == [*places, "hub"] or (items == places and not has_hub)
    ):
        return PlaceHub(places[0])
    if items == places and len(places) in (2, 3):  # the dashes were left out
        items = [item for place in places for item in (BLACK, place)][1:]
    chains = _chains(items)
    if not chains or "hub" in items or "pass" in items:
        why = f"{quote(text)} is not a move." if text.strip() else "The move is empty."
        raise Refusal(Rule.UNREADABLE, why, how_to_write(setup, view))

    tracks = [track for chain in chains for track in chain]
    if has_hub and len(chains) == 1:
        network = Turn.of(setup, view.position, view.seat).network
        if network.isdisjoint(tracks[0].line) and tracks[-1].end in network:  # typed inwards
            tracks = [track.reversed() for track in reversed(tracks)]
    return LayTracks(tuple(tracks))


def read_places(setup: Setup, view: SeatView, tokens: list[str]) -> list[str]:
    """Turns names into junctions and drops filler words; links, `hub` and `pass` stay."""
    items: list[str] = []
    while tokens:
        word, used = tokens[0], 1
        if word in LINKS:
            items.append(word)
        elif found := _leading_place(setup, tokens):
            junction, used = found
            check_on_board(setup, junction)
            items.append(junction)
        elif word in ("hub", "pass", "to"):
            items.append(BLACK if word == "to" else word)
        elif word not in _FILLERS:
            raise _unknown_word(setup, view, tokens)
        tokens = tokens[used:]
    return items


def _leading_place(setup: Setup, tokens: list[str]) -> tuple[Junction, int] | None:
    """The junction that the longest run of leading tokens names, and that run's length."""
    for length in range(min(_LONGEST_NAME, len(tokens)), 0, -1):
        run = tokens[:length]
        if run[-1] in LINKS or COLOURED in run:
            continue
        if city := setup.city_names.find("".join(run)):
            return city.at, length
        if junction := junction_named(" ".join(run)):
            return junction, length
    return None


def _unknown_word(setup: Setup, view: SeatView, tokens: list[str]) -> Refusal:
    words = tokens[:1]
    for token in tokens[1:3]:
        if not token.isalpha() or token == "to":
            break
        words.append(token)
    left_out = Names({city.name: city for city in setup.board.cities})
    for length in range(len(words), 0, -1):
        if city := left_out.find("".join(words[:length])):
            why = f"{city.name} is not in play with {setup.players} players."
            return Refusal(Rule.NO_SUCH_JUNCTION, why, f"Name its junction instead: `{city.at}`.")
    name = " ".join(words)
    guess = setup.city_names.did_you_mean(name)
    return Refusal(
        Rule.NO_SUCH_JUNCTION if guess else Rule.UNREADABLE,
        f"{quote(name)} is no junction or city in this game.",
        guess + how_to_write(setup, view),
    )


def _chains(items: list[str]) -> list[list[Track]] | None:
    """Runs of linked places as tracks; None if a link or a place is left dangling."""
    runs: list[list[str]] = []
    for previous, item in pairwise(["", *items]):
        if item in LINKS and previous in ("", *LINKS):
            return None
        if item not in LINKS and previous not in LINKS:
            runs.append([])
        runs[-1].append(item)
    if any(len(run) < 3 or run[-1] in LINKS for run in runs):
        return None
    return [
        [Track(run[at - 1], run[at + 1], run[at] == COLOURED) for at in range(1, len(run), 2)]
        for run in runs
    ]


def how_to_write(setup: Setup, view: SeatView) -> str:
    position = view.position
    if view.seat not in position.hubs:
        sites = hub_sites(setup, position)
        return f"Place your hub on a junction or a city, as in `hub {sites[len(sites) // 2]}`."
    example = Turn.of(setup, position, view.seat).nearest_option() or "E9-E8"
    return f"Write each track as its two ends, as in `{example}`, with a space before a second one."

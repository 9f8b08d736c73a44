"""Building any legal move from menus and direction buttons.

A draft's text is the move so far, then perhaps `@` and the junction or row being looked at.
A plan is previewed by a text of its own: `plan`, its lines, `@` and the hub to come.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from trackside.engine.draft import Choice, Draft, Menu
from trackside.engine.trans_america.advice import ranked_tracks
from trackside.engine.trans_america.model.lattice import Junction, Line, around
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.notation.parser import parse
from trackside.engine.trans_america.notation.suggest import suggest, suggest_second
from trackside.engine.trans_america.rules.legality import Turn, check_move, hub_sites
from trackside.engine.trans_america.rules.routes import SteinerTree
from trackside.engine.words import listed


@dataclass(frozen=True, slots=True)
class DraftText:
    """A draft's text in its parts, which are also what its picture shows."""

    move: Move | None
    cursor: str
    planned: tuple[Line, ...] | None = None


def plan_draft(hub: Junction | None, lines: Iterable[Line]) -> str:
    return f"plan {' '.join(map('-'.join, lines))}@{hub or ''}"


def read_draft_text(setup: Setup, view: SeatView, text: str) -> DraftText:
    written, _, cursor = text.partition("@")
    if written.startswith("plan "):
        named = set(written.split())
        return DraftText(None, cursor, tuple(k for k in setup.board.costs if "-".join(k) in named))
    if not written:
        return DraftText(None, cursor)
    return DraftText(
        check_move(setup, view.position, view.seat, parse(setup, view, written)), cursor
    )


def draft(setup: Setup, view: SeatView, text: str) -> Draft[Move]:
    sketch = read_draft_text(setup, view, text)
    if view.seat not in view.position.hubs:
        step = _hub_draft(setup, view, sketch)
    else:
        turn = fresh = Turn.of(setup, view.position, view.seat)
        for track in sketch.move.tracks if isinstance(sketch.move, LayTracks) else ():
            turn = turn.lay(track)
        step = _track_draft(fresh, turn, view, sketch.cursor)
    return replace(step, preview=sketch, parsed=sketch.move if step.move else None)


def _hub_draft(setup: Setup, view: SeatView, sketch: DraftText) -> Draft:
    sites = hub_sites(setup, view.position)

    def site_choice(site: Junction) -> Choice:
        return Choice(setup.label(site), str(PlaceHub(site)))

    if isinstance(sketch.move, PlaceHub):
        at = sketch.move.at
        nudges = {near: Choice(near, str(PlaceHub(near))) for near in sites}
        return Draft(
            f"Hub at **{setup.label(at)}**. Confirm it, or shift it with the arrows.",
            keypad=_keypad(at, nudges),
            move=str(sketch.move),
            back="",
        )
    if row := [site for site in sites if site[0] == sketch.cursor]:
        menu = Menu(f"Junctions of row {sketch.cursor}", tuple(map(site_choice, row)))
        return Draft(f"Which junction of row {sketch.cursor}?", (menu,), back="")
    mine = [site for site in setup.junctions_of(view.hand) if site in sites]
    rows = dict.fromkeys(site[0] for site in sites)
    menus = (
        Menu(_suggestions_title(setup), suggest(setup, view)),
        Menu("One of your cities", tuple(map(site_choice, mine))),
        Menu("Any junction, by row", tuple(Choice(f"Row {row}", f"@{row}") for row in rows)),
    )
    prompt = (
        "**Place your hub.** All your track grows from it. It may stand on any junction.\n"
        f"Your cities: {_named(setup, view.hand)}."
    )
    return Draft(prompt, tuple(menu for menu in menus if menu.choices))


def _track_draft(fresh: Turn, turn: Turn, view: SeatView, cursor: str) -> Draft:
    setup, so_far = turn.setup, str(turn.move)
    options = list(turn.options())
    starts = dict.fromkeys(track.start for track in options)
    obvious = turn.laid[-1].end if turn.laid else turn.hub if len(starts) == 1 else ""
    origin = cursor if cursor in starts else obvious if obvious in starts else ""
    menus = []
    if options:
        offers = suggest_second(turn, view.hand) if turn.laid else suggest(setup, view)
        menus.append(Menu(_suggestions_title(setup), offers))
    if len(starts) > 1 or (starts and not origin):
        title = "Build from somewhere else" if origin else "Or choose where to build from"
        menus.append(Menu(title, tuple(_start_choices(turn, view, options))))
    keys = {
        track.end: Choice(_end_label(setup, track), str(LayTracks((*turn.laid, track))))
        for track in options
        if track.start == origin
    }
    return Draft(
        _track_prompt(fresh, turn, view, origin, bool(options)),
        tuple(menus),
        _keypad(origin, keys),
        tuple(_colour_toggles(fresh, turn.laid, cursor)),
        move=so_far or None,
        back=so_far if cursor else str(LayTracks(turn.laid[:-1])) if turn.laid else None,
    )


def _named(setup: Setup, cities: Iterable[str]) -> str:
    """Cities with their junctions, since a phone shows the whole board too small to read."""
    return listed(f"{name} `{setup.cities[name].at}`" for name in cities)


def _suggestions_title(setup: Setup) -> str:
    return "Suggestions, best first" if setup.hints else "Moves, in board order"


def _start_choices(turn: Turn, view: SeatView, options: list[Track]) -> Iterator[Choice]:
    """The junctions to build from, the best first, as a long list takes several pages."""
    best_first = (rated.tracks[-1] for rated in ranked_tracks(turn, view.hand, options))
    ordered = [*best_first, *options] if turn.setup.hints else options
    for start in dict.fromkeys(track.start for track in ordered):
        ends = ", ".join(track.end for track in options if track.start == start)
        yield Choice(turn.setup.label(start), f"{turn.move}@{start}", f"to {ends}")


def _end_label(setup: Setup, track: Track) -> str:
    return track.end + (" ×2" if track.line in setup.board.doubles else "")


def _keypad(origin: Junction, keys: Mapping[Junction, Choice]) -> tuple[tuple[Choice, ...], ...]:
    """The choices that lead to a junction's neighbours, each behind its arrow, in two rows."""
    ends = dict(around(origin)) if keys else {}
    rows = (
        tuple(
            replace(key, label=f"{arrow}\N{VARIATION SELECTOR-16} {key.label}")  # always as emoji
            for arrow in arrows
            if (key := keys.get(ends.get(arrow, "")))
        )
        for arrows in ("↖↗➡", "⬅↙↘")
    )
    return tuple(row for row in rows if row)


def _colour_toggles(fresh: Turn, laid: tuple[Track, ...], cursor: str) -> Iterator[Choice]:
    for place, track in enumerate(laid):
        flipped = replace(track, coloured=not track.coloured)
        tracks = (*laid[:place], flipped, *laid[place + 1 :])
        if fresh.allows(*tracks):
            verb = "Colour" if flipped.coloured else "Uncolour"
            text = f"{LayTracks(tracks)}@{cursor}".removesuffix("@")
            yield Choice(f"{verb} {track.start}-{track.end}", text)


def _track_prompt(
    fresh: Turn, turn: Turn, view: SeatView, origin: Junction, may_go_on: bool
) -> str:
    setup = turn.setup
    cities = setup.junctions_of(view.hand)
    first = fresh.lay(turn.laid[0]) if turn.laid else None
    if setup.hints and first and first.rails.joins(turn.seat, cities):
        unlaid = ", so a second track is not laid" * (may_go_on or len(turn.laid) > 1)
        return (
            f"Draft: `{turn.move}`. Confirm to play it.\n"
            f"`{first.move}` joins all your cities! That ends the round{unlaid}."
        )
    arrows = f" The arrows build from **{setup.label(origin)}**." if origin else ""
    if not turn.laid:
        lines = [f"**Lay track:** two single lines, or one double (×2).{arrows}"]
    elif may_go_on:
        lines = [f"Draft: `{turn.move}`. Add a second track, or confirm just this one.{arrows}"]
    else:
        lines = [f"Draft: `{turn.move}`. Confirm to play it."]
    if setup.hints:
        to_go = SteinerTree(turn.routes, cities).cost
        when = "would then cost" if turn.laid else "costs"
        lines.append(
            f"Your cheapest route, dotted, {when} {to_go}: 1 for a single line, 2 for a double."
            if to_go
            else "That joins all your cities!"
        )
        apart = [name for name in view.hand if setup.cities[name].at not in turn.network]
        if to_go and not turn.laid:
            lines.append(f"Not on your network: {_named(setup, apart)}.")
    if setup.vexation:
        lines.append(f"Coloured tracks left: {turn.rails.coloured_left(turn.seat)}.")
    return "\n".join(lines)

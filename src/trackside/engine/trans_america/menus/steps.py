"""Building any legal move from menus and direction buttons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from trackside.engine.draft import Choice, Draft, Menu, notes_among
from trackside.engine.trans_america.advice.aims import Aim, aim_of, aims_of
from trackside.engine.trans_america.advice.ranking import ranked_tracks
from trackside.engine.trans_america.menus import prompts
from trackside.engine.trans_america.menus.draft_text import DraftText, read_draft_text
from trackside.engine.trans_america.menus.places import place_of
from trackside.engine.trans_america.model.lattice import Junction, around
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.notation.suggest import hub_choices, turn_choices
from trackside.engine.trans_america.rules.legality import Turn, hub_sites

_SUGGESTIONS = "Suggestions, by your cheapest route"


def draft(setup: Setup, view: SeatView, text: str) -> Draft[Move]:
    sketch = read_draft_text(setup, view, text)
    if view.seat not in view.position.hubs:
        step = _hub_draft(setup, view, sketch)
    else:
        step = _track_draft(Turn.of(setup, view.position, view.seat), view, sketch)
    return replace(step, parsed=sketch.move if step.move else None)


def _hub_draft(setup: Setup, view: SeatView, sketch: DraftText) -> Draft:
    sites = hub_sites(setup, view.position)

    def step(prompt: str, focus: Sequence[Junction], *menus: Menu) -> Draft:
        lines = [prompt, *prompts.before_hub(setup, view)]
        preview = replace(sketch, focus=tuple(focus))
        return Draft("\n".join(lines), menus, notes=notes_among(lines), preview=preview)

    def site_choice(site: Junction) -> Choice:
        return Choice(setup.label(site), str(PlaceHub(site)), prompts.near(setup, site))

    if isinstance(sketch.move, PlaceHub):
        at = sketch.move.at
        nudges = {
            near: Choice(setup.label(near), str(PlaceHub(near)))
            for near in setup.board.neighbours[at]
            if near in sites
        }
        where = prompts.hub_site(setup, view, at)
        placed = step(f"Hub at {where}. Confirm it, or shift it with the arrows.", [at, *nudges])
        return replace(placed, keypad=_keypad(at, nudges), move=str(sketch.move), back="")
    if row := [site for site in sites if site[0] == sketch.cursor]:
        menu = Menu(f"Junctions of row {sketch.cursor}", tuple(map(site_choice, row)))
        return replace(step(f"Which junction of row {sketch.cursor}?", row, menu), back="")
    cities = setup.junctions_of(view.hand)
    rows = dict.fromkeys(site[0] for site in sites)
    menus = (
        Menu(_SUGGESTIONS, hub_choices(setup, view) if setup.hints else ()),
        Menu("One of your cities", tuple(site_choice(at) for at in cities if at in sites)),
        Menu("Any junction, by row", tuple(Choice(f"Row {row}", f"@{row}") for row in rows)),
    )
    prompt = "**Place your hub.** All your track grows from it. It may stand on any junction."
    return step(prompt, cities, *(menu for menu in menus if menu.choices))


def _track_draft(fresh: Turn, view: SeatView, sketch: DraftText) -> Draft:
    turn, setup, cursor = fresh, fresh.setup, sketch.cursor
    for track in sketch.move.tracks if isinstance(sketch.move, LayTracks) else ():
        turn = turn.lay(track)
    so_far, options = str(turn.move), list(turn.options())
    aims = aims_of(turn, view) if setup.hints and options else []
    starts = _start_choices(turn, view, options, aims)
    # With hints, the first start is on the cheapest route; without, one goes on where one was.
    latest = [track.end for track in turn.laid or (() if setup.hints else own_tracks(view))]
    origin = next((at for at in (cursor, *reversed(latest), *starts) if at in starts), "")
    menus = [Menu(_SUGGESTIONS, turn_choices(turn, view))] if setup.hints and options else []
    if len(starts) > 1:
        chosen = cursor or turn.laid
        title = "Build from somewhere else" if chosen else "Or choose where to build from"
        menus.append(Menu(title, tuple(starts.values())))
    keys = {
        track.end: Choice(_end_label(setup, track), str(LayTracks((*turn.laid, track))))
        for track in options
        if track.start == origin
    }
    lines = list(_track_prompt(fresh, turn, view, origin))
    focus = (*(end for track in turn.laid for end in track.line), *filter(None, [origin]), *keys)
    return Draft(
        "\n".join(lines),
        tuple(menus),
        _keypad(origin, keys),
        tuple(colour_toggles(fresh, turn.laid, cursor)),
        move=so_far or None,
        back=so_far if cursor else str(LayTracks(turn.laid[:-1])) if turn.laid else None,
        notes=notes_among(lines),
        preview=replace(sketch, cursor=origin, focus=focus),
    )


def own_tracks(view: SeatView) -> Iterator[Track]:
    for number, move in enumerate(view.position.moves):
        if isinstance(move, LayTracks) and view.position.seat_of(number) == view.seat:
            yield from move.tracks


def _start_choices(
    turn: Turn, view: SeatView, options: list[Track], aims: Sequence[Aim]
) -> dict[Junction, Choice]:
    """The junctions to build from: with hints, those on the cheapest route first."""
    ranked = ranked_tracks(turn, view.hand, options) if turn.setup.hints and options else ()
    tracks: dict[Junction, list[Track]] = {}
    for track in dict.fromkeys([*(rated.tracks[-1] for rated in ranked), *options]):
        tracks.setdefault(track.start, []).append(track)
    choices = {}
    for start, leaving in tracks.items():
        aim = aim_of(aims, leaving[:1])
        ends = ", ".join(track.end for track in leaving)
        notes = (
            prompts.near(turn.setup, start),
            aim.heading(leaving[:1]) if aim else "",
            f"lines to {ends}",
        )
        detail = "; ".join(filter(None, notes))
        choices[start] = Choice(turn.setup.label(start), f"{turn.move}@{start}", detail)
    return choices


def _end_label(setup: Setup, track: Track) -> str:
    return setup.label(track.end) + (" ×2" if track.line in setup.board.doubles else "")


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


def colour_toggles(fresh: Turn, laid: tuple[Track, ...], cursor: str) -> Iterator[Choice]:
    """For each track of a move that may change its colour, the choice that does so."""
    for place, track in enumerate(laid):
        flipped = replace(track, coloured=not track.coloured)
        tracks = (*laid[:place], flipped, *laid[place + 1 :])
        if fresh.allows(*tracks):
            verb = "Colour" if flipped.coloured else "Uncolour"
            text = f"{LayTracks(tracks)}@{cursor}".removesuffix("@")
            yield Choice(f"{verb} {track.start}-{track.end}", text, at=place_of(track.line))


def _track_prompt(fresh: Turn, turn: Turn, view: SeatView, origin: Junction) -> Iterator[str]:
    setup = turn.setup
    if ending := prompts.ends_round(fresh, view, turn.laid, bool(origin)):
        yield f"Draft: `{turn.move}`. Confirm to play it."
        yield ending
        return
    arrows = f" The arrows build from **{setup.label(origin)}**." if origin else ""
    if not turn.laid:
        yield f"**Lay track:** two single lines, or one double (×2).{arrows}"
    else:
        then = "Add a second track, or confirm just this one." if origin else "Confirm to play it."
        yield f"{prompts.drafted(fresh, view, turn.laid)} {then}{arrows}"
    yield from prompts.doubles_barred(turn, origin)
    if origin:
        yield from prompts.rivals_beside(turn, view, origin)
    yield from prompts.route_cost(turn, view)
    yield from prompts.coloured_left(turn)
    yield from prompts.cities_left(turn, view, origin or turn.laid[-1].end)

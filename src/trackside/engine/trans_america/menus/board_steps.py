"""Building any legal move by taps on the live board."""

from collections.abc import Iterator
from dataclasses import replace

from trackside.engine.draft import Choice, Draft, Note, Place, notes_among
from trackside.engine.trans_america.menus import prompts
from trackside.engine.trans_america.menus.draft_text import DraftText, read_draft_text
from trackside.engine.trans_america.menus.places import ends_of
from trackside.engine.trans_america.menus.steps import colour_toggles
from trackside.engine.trans_america.menus.taps import after_tap, with_move
from trackside.engine.trans_america.menus.targets import hub_targets, last_built, line_targets
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn, check_to_move


def draft(setup: Setup, view: SeatView, text: str, tapped: Place) -> Draft[Move]:
    check_to_move(view.position, view.seat)
    move = read_draft_text(setup, view, text).move
    if tapped:
        move = after_tap(setup, view, move, tapped)
    if view.seat in view.position.hubs:
        lines = list(_track_prompt(Turn.of(setup, view.position, view.seat), view, move))
    else:
        lines = list(_hub_prompt(setup, view, move))
    return step_of(setup, view, move, lines)


def step_of(setup: Setup, view: SeatView, move: Move | None, lines: list[str]) -> Draft[Move]:
    """The step that shows a legal move, or none yet, under the lines of a prompt."""
    toggles: tuple[Choice, ...] = ()
    if view.seat in view.position.hubs:
        fresh = Turn.of(setup, view.position, view.seat)
        turn = with_move(fresh, move)
        targets = tuple(line_targets(fresh, turn, view))
        toggles = (*colour_toggles(fresh, turn.laid, ""), *_colour_both(fresh, turn.laid))
        back = str(LayTracks(turn.laid[:-1]))
        if turn.laid:
            focus: tuple[str, ...] = turn.laid[-1].line
        else:
            focus = ends_of(targets[0].at) if setup.hints and targets else (last_built(turn, view),)
    else:
        targets, back = tuple(hub_targets(setup, view, move)), ""
        focus = (move.at,) if isinstance(move, PlaceHub) else setup.junctions_of(view.hand)
    return Draft(
        "\n".join(lines),
        toggles=toggles,
        move=str(move) if move else None,
        back=back if move else None,
        text=str(move or ""),
        notes=notes_among(lines),
        preview=DraftText(move, "", focus=focus),
        parsed=move,
        targets=targets,
    )


def _colour_both(fresh: Turn, laid: tuple[Track, ...]) -> Iterator[Choice]:
    """With this, any colouring of a turn takes one tap."""
    both = tuple(replace(track, coloured=True) for track in laid if not track.coloured)
    if len(both) == 2 and fresh.allows(*both):
        yield Choice("Colour both", str(LayTracks(both)))


def _hub_prompt(setup: Setup, view: SeatView, move: Move | None) -> Iterator[str]:
    if isinstance(move, PlaceHub):
        yield f"Hub at {prompts.hub_site(setup, view, move.at)}. Confirm, or tap another junction."
    else:
        yield "**Place your hub:** tap any junction. All your track grows from it."
    yield Note(
        "Your cities are ringed"
        + (", and the cheapest route between them is dotted." if setup.hints else ".")
    )


def _track_prompt(fresh: Turn, view: SeatView, move: Move | None) -> Iterator[str]:
    turn = with_move(fresh, move)
    if ending := prompts.ends_round(fresh, view, turn.laid, turn.allowance > 0):
        yield f"Draft: `{turn.move}`. Confirm to play it."
        yield ending
        return
    if turn.laid:
        room = any(turn.options())
        then = "Tap a second line, or confirm just this one." if room else "Confirm to play it."
        yield f"{prompts.drafted(fresh, view, turn.laid)} {then}"
    else:
        yield "**Lay track:** tap two single lines, or one double."
    yield from prompts.route_cost(turn, view)
    hold = " Hold a line to lay one." * bool(turn.allowance and turn.rails.coloured_left(turn.seat))
    yield from (left + hold for left in prompts.coloured_left(turn))
    if turn.laid:
        yield Note("Tap a drafted track to take it back.")

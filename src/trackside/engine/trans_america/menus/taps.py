"""What a tap on a junction or a line does to the move so far."""

from collections.abc import Iterator
from functools import reduce

from trackside.engine.draft import Place
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.menus.places import read_place
from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Rule, Turn, check_move


def after_tap(setup: Setup, view: SeatView, move: Move | None, tapped: Place) -> Move | None:
    """The legal move that the tap makes of `move`, or None if it takes all of it back."""
    place = read_place(setup.board, tapped)
    if view.seat not in view.position.hubs:
        wanted = PlaceHub(place) if isinstance(place, str) else LayTracks((Track(*place),))
        return None if wanted == move else check_move(setup, view.position, view.seat, wanted)
    fresh = Turn.of(setup, view.position, view.seat)
    turn = with_move(fresh, move)
    line = _line_to(fresh, turn, place) if isinstance(place, str) else place
    turn = _after_line(fresh, turn, line)
    return turn.move if turn.laid else None


def with_move(fresh: Turn, move: Move | None) -> Turn:
    return reduce(Turn.lay, move.tracks if isinstance(move, LayTracks) else (), fresh)


def turns_to_extend(fresh: Turn, turn: Turn) -> Iterator[Turn]:
    """What one more track may be added to, the most fitting first.

    A full turn gives up its older track if it can, so the last two lines tapped are the move.
    """
    if turn.allowance:
        yield turn
        return
    yield from (fresh.lay(track) for track in reversed(turn.laid) if fresh.allows(track))
    yield fresh


def _after_line(fresh: Turn, turn: Turn, line: Line) -> Turn:
    others = [track for track in turn.laid if track.line != line]
    if len(others) < len(turn.laid):  # it is taken back, with a track that hung on it
        return fresh.lay(*others) if others and fresh.allows(*others) else fresh
    for kept in turns_to_extend(fresh, turn):
        if track := next((track for track in kept.options() if track.line == line), None):
            return kept.lay(track)
    if turn.laid and turn.allowance:
        return turn.lay(Track(*line))
    return (_only_way_to(fresh, line) or fresh).lay(Track(*line))


def _only_way_to(fresh: Turn, line: Line) -> Turn | None:
    """The turn with the first track that joins a far line on, if just one does."""
    doubles = fresh.setup.board.doubles
    if line in fresh.rails.owners or line in doubles:
        return None
    beyond = {at for end in line for at in fresh.rails.reach(fresh.seat, end)}
    ways = [each for each in fresh.options() if each.end in beyond and each.line not in doubles]
    return fresh.lay(ways[0]) if len(ways) == 1 else None


def _line_to(fresh: Turn, turn: Turn, junction: Junction) -> Line:
    """The line that a tap on a junction means: the drafted one that ends there, or the only one."""
    ways = {track.line for track in turn.laid if track.end == junction}
    if not ways and junction not in turn.network:
        options = (track for kept in turns_to_extend(fresh, turn) for track in kept.options())
        ways = {track.line for track in options if track.end == junction}
    if len(ways) == 1:
        return ways.pop()
    name = fresh.setup.label(junction)
    if ways:
        why = f"More than one line leads to {name}."
        raise Refusal(Rule.AMBIGUOUS, why, "Tap the middle of the one that you mean.")
    why = f"{name} is a junction, and track is laid on the lines between junctions."
    raise Refusal(Rule.UNREADABLE, why, "Tap the middle of a marked line.")

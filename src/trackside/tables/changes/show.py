"""Showing the table a public board, to talk about."""

from trackside.engine.refusal import Refusal
from trackside.renderer.players import tidy_name
from trackside.renderer.presenter import Pointer
from trackside.tables.changes.posts import encoded
from trackside.tables.model import facts
from trackside.tables.model.history import Scene
from trackside.tables.model.notices import Pointing, Post
from trackside.tables.model.table import Caller, Change, Table

MAX_PLACES_LENGTH = 200


def read_places(table: Table, typed: str, close_up: bool) -> tuple[str, ...]:
    """The proper names of the places that were typed."""
    table.check_begun()
    presenter = table.match.presenter
    if len(typed) > MAX_PLACES_LENGTH:
        why = f"The places to ring take at most {MAX_PLACES_LENGTH} characters."
        raise Refusal("too-long", why, "Name fewer.")
    if not typed:
        if close_up:
            raise Refusal("no-place", "A close-up needs a place.", "Name one in `places`.")
        return ()
    if not isinstance(presenter, Pointer):
        why = f"The board of {table.map.game.title} has no places to ring."
        raise Refusal("no-place", why, "Leave `places` out.")
    return presenter.read_places(typed)


def show(
    table: Table, caller: Caller, places: tuple[str, ...], close_up: bool, scene: Scene | None
) -> Change:
    """Posts a scene of the game's history, or else the board as it stands."""
    view = scene.view if scene else table.public_view()
    departures = scene.departures if scene else len(table.row.departures)
    by = facts.Person(caller.user_id, tidy_name(caller.name))
    line = facts.BoardShown(by, scene.move if scene else None, places)
    post = Post((line,), encoded(table, view), pointing=Pointing(places, close_up, departures))
    return Change(table.row, (post,))

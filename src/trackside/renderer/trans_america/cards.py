"""A hand of cities as the live board's cards."""

from trackside.engine.trans_america.menus.draft_text import DraftText
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.rails import Rails
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position, SeatView
from trackside.renderer.live_board import Card, CardRow
from trackside.renderer.trans_america import narration


def city_cards(
    setup: Setup, view: SeatView, shown: Position, sketch: DraftText
) -> tuple[CardRow, ...]:
    """The hand, with the cities noted that the network reaches. `shown` has the draft's move."""

    def reach(rails: Rails, hub: Junction | None) -> set[Junction]:
        return rails.reach(view.seat, hub) if hub else set()

    reached = reach(view.position.rails, view.position.hubs.get(view.seat))
    rails = Rails({**dict.fromkeys(sketch.planned or ()), **shown.rails.owners})
    to_come = reach(rails, shown.hubs.get(view.seat, sketch.cursor))
    coming = "this turn" if view.position.to_move == view.seat else "planned"
    places, texts = setup.junctions_of(view.hand), narration.own_cities(setup, view)
    cards = tuple(
        Card(at, name, text, note="reached" if at in reached else coming * (at in to_come))
        for name, at, text in zip(view.hand, places, texts, strict=True)
    )
    return (CardRow("Your cities", cards),) if cards else ()

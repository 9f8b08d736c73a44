"""Which step of the live board a text stands for, and which a tap leads to."""

from dataclasses import replace

from trackside.engine.draft import Place
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.menus.places import read_place
from trackside.engine.tramways.menus.screens import with_distinct_labels
from trackside.engine.tramways.menus.taps import actions, administration, offers
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.rules.perform import check_turn


def board_screen(adviser: Adviser, text: str, tapped: Place = "") -> Screen:
    """The step for a text, or the one after it if a place is tapped."""
    check_turn(adviser.view)
    phase = adviser.position.phase
    steps = actions if phase.acting else administration if phase is Phase.ADMINISTRATION else offers
    shown: Screen = steps.screen(adviser, text)
    if tapped:
        spot = read_place(adviser.board, tapped)
        meant = [target.text for target in shown.draft.targets if target.at == tapped]
        if len(meant) < 2:  # or else the page has to ask which
            text = meant[0] if meant else steps.after_tap(adviser, shown, spot)
            shown = steps.screen(adviser, text)
    menus = tuple(map(with_distinct_labels, shown.draft.menus))
    return replace(shown, draft=replace(shown.draft, menus=menus))

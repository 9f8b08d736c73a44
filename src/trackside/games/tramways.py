"""The registry's entry for Tramways."""

from trackside.engine.tramways.game import COMPUTERS, OPTIONS, Tramways
from trackside.engine.tramways.model.events import EVENTS
from trackside.engine.tramways.plans.planner import TramwaysPlanner
from trackside.games import calibration
from trackside.games.game import Game
from trackside.maps.tramways import loader
from trackside.renderer.tramways.lesson_terms import lesson_terms
from trackside.renderer.tramways.narration import tell_undone
from trackside.renderer.tramways.presenter import TramwaysPresenter, undrawable_names
from trackside.renderer.tramways.topics import make_topics

TOPICS = make_topics(
    *loader.shipped_rules("paris"),
    new_york=loader.shipped_rules("new-york")[1],
    first_edition=loader.shipped_rules("first-edition/paris")[0],
)
GAME = Game(
    id="tramways",
    title="Tramways",
    options=OPTIONS,
    levels=tuple(COMPUTERS),
    topics=TOPICS,
    map_folder=loader.FOLDER,
    load_board=loader.load_board,
    board_as_json=loader.board_as_json,
    board_as_text=loader.board_as_text,
    rules=Tramways,
    presenter=TramwaysPresenter,
    round_of=lambda position: position.round,
    unit="HP",
    whole_document=loader.whole_document,
    planner=TramwaysPlanner,
    tell_undone=tell_undone,
    undrawable_names=undrawable_names,
    events=EVENTS,
    calibration=calibration.TRAMWAYS,
    goal="Build tram links and carry passengers over them: whoever has the most happiness points "
    "(HP) after the last round wins.",
    lesson=loader.FOLDER.with_name("lesson.json"),
    lesson_terms=lesson_terms,
).opaque()

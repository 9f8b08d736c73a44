"""The registry's entry for Trans America."""

from trackside.engine.trans_america.computers.exec_question import question
from trackside.engine.trans_america.game import COMPUTERS, TransAmerica
from trackside.engine.trans_america.model.events import EVENTS
from trackside.engine.trans_america.model.setup import OPTIONS
from trackside.engine.trans_america.plans.planner import TransAmericaPlanner
from trackside.games import calibration
from trackside.games.game import Game
from trackside.maps.trans_america import loader
from trackside.renderer.trans_america.presenter import TransAmericaPresenter, undrawable_names
from trackside.renderer.trans_america.topics import TOPICS

GAME = Game(
    id="trans-america",
    title="Trans America",
    options=OPTIONS,
    levels=tuple(COMPUTERS),
    topics=TOPICS,
    map_folder=loader.FOLDER,
    load_board=loader.load_board,
    board_as_json=loader.board_as_json,
    board_as_text=loader.board_as_text,
    rules=TransAmerica,
    presenter=TransAmericaPresenter,
    round_of=lambda position: position.round + 1,
    unit="points",
    outside_question=question,
    planner=TransAmericaPlanner,
    undrawable_names=undrawable_names,
    events=EVENTS,
    calibration=calibration.TRANS_AMERICA,
    goal="Join your secret cities by rail first: each round the others lose points for the track "
    "that they lack, and once somebody is out of points, the most points win.",
    chart_note="That is a player's points less the track that they still lacked, so a line drops "
    "when new cities are dealt, and climbs as track is laid.",
    lesson=loader.FOLDER.with_name("lesson.json"),
).opaque()

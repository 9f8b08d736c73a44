"""A recorded game as an animated GIF, made of public views alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from trackside.engine.record import Record, steps
from trackside.games.game import Match
from trackside.games.match_spec import MatchSpec
from trackside.renderer.cache import clear_images
from trackside.renderer.gif import MAX_FRAMES, ProgressTracker, Shot, animate
from trackside.renderer.stencil import clear_stamps
from trackside.support.workers.serve import give_way

UPLOAD_LIMIT = 10 * 2**20  # Discord's, for one file
_FRAMES_BETWEEN_CLEARINGS = 32


def make_gif(
    match: Match, record: Record, most_bytes: int = UPLOAD_LIMIT, watch: ProgressTracker = iter
) -> bytes:
    return animate(shots_of(match, record), match.presenter.frame, most_bytes, watch)


def gif_job(
    recipe: MatchSpec,
    names: Sequence[str],
    colours: Sequence[str],
    record: Record,
    most_bytes: int = UPLOAD_LIMIT,
    usernames: Sequence[str] = (),
) -> bytes:
    """`make_gif` as a worker's job: a `partial` of this can be pickled."""
    match = recipe.match.map.match(recipe.players, dict(recipe.options), names, colours, usernames)
    try:
        return make_gif(match, record, most_bytes, _in_worker)
    finally:  # a worker draws nothing else, and the next GIF may be of any map
        clear_images()


def _in_worker(shots: Sequence[Shot]) -> Iterator[Shot]:
    """The shots, with pauses for more urgent jobs, and with only the last frames' stamps kept."""
    for number, shot in enumerate(give_way(shots), 1):
        yield shot
        if number % _FRAMES_BETWEEN_CLEARINGS == 0:
            clear_stamps()


def shots_of(match: Match, record: Record) -> list[Shot]:
    """The views for a GIF: the opening and each move, with a pause at each round's end."""
    rules, round_of = match.rules, match.map.game.round_of
    every = ceil(len(record.moves) / (2 * MAX_FRAMES))  # keeps few views that will not be shown
    shots = [Shot(rules.public_view(rules.start_recorded(record.chance)))]
    for number, step in enumerate(give_way(steps(rules, record)), 1):
        view = rules.public_view(step.state)
        scenes = [event.scene for event in step.events if event.scene is not None]
        shots += (Shot(scene, held=True) for scene in scenes if scene != view)
        new_round = round_of(view) != round_of(shots[-1].view)
        if new_round:
            shots[-1] = replace(shots[-1], held=True)
        if new_round or view in scenes or (len(record.moves) - number) % every == 0:
            shots.append(Shot(view, held=view in scenes))
    return shots

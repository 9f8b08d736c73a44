"""A computer's move as a worker's job. It imports little, which keeps a worker small."""

from random import Random

from trackside.engine.game import Move
from trackside.games.match_spec import MatchSpec
from trackside.tables.model.codec import PrivateJson, read_private


def think(recipe: MatchSpec, level: str, view: PrivateJson, seed: int) -> Move:
    """A computer's move, worked out in a worker. The seed is this move's, and not the game's."""
    match = recipe.match
    return match.computer_move(level, read_private(match.rules, view), Random(seed))

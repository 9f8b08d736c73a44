"""A Discord bot that hosts railway board games, and the Python API of its games.

`__all__` is the API, which docs/python-api.md describes. All else is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from trackside import _moved

__all__ = [
    "Event",
    "GameMap",
    "Match",
    "Move",
    "Picture",
    "PrivateView",
    "PublicView",
    "Record",
    "Refusal",
    "Result",
    "Rules",
    "State",
    "Step",
    "draw_board",
    "load_map",
    "load_record",
    "make_gif",
    "play_move",
    "replay_record",
    "run_arena",
    "start_match",
]

if TYPE_CHECKING:
    from trackside.engine.game import (
        Event,
        Move,
        PrivateView,
        PublicView,
        Result,
        Rules,
        State,
        Step,
    )
    from trackside.engine.record import Record
    from trackside.engine.refusal import Refusal
    from trackside.games.api import (
        draw_board,
        load_map,
        load_record,
        play_move,
        replay_record,
        run_arena,
        start_match,
    )
    from trackside.games.game import GameMap, Match
    from trackside.games.gif import make_gif
    from trackside.renderer.presenter import Picture
else:
    _MODULES = ["engine.refusal", "engine.game", "engine.record", "renderer.presenter"]
    _MODULES += ["games.game", "games.gif", "games.api"]

    def __getattr__(name: str) -> object:
        """Imports a name on first use, as every worker process imports this package."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"trackside.{each}") for each in _MODULES)
        return next(vars(module)[name] for module in modules if name in vars(module))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_moved.install()

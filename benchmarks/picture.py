"""A turn's picture against redrawing the whole board, on every map. See docs/performance.md."""

import functools
import gc
import platform
import sys
from collections import deque
from dataclasses import dataclass
from io import BytesIO
from random import Random
from statistics import median
from time import process_time
from typing import Any

import PIL
from PIL import Image

from trackside.games.catalog import Catalog
from trackside.games.game import GameMap, Match
from trackside.renderer import disk_cache, png

LEAST_RATIO = 10
MOST_BYTES = 300_000
WARM_UP, TURNS, REDRAWS = 8, 20, 5
NAMES = ("Rocket", "Mallard", "Zephyr", "Jupiter", "Comet", "Hiawatha", "Sandusky", "Tornado")


@dataclass(frozen=True)
class Figures:
    turn: float
    redraw: float
    first: float
    largest: bytes

    @property
    def on_target(self) -> bool:
        return self.redraw / self.turn >= LEAST_RATIO and len(self.largest) < MOST_BYTES


def new_match(game_map: GameMap) -> Match:
    players = game_map.info.max_players
    return game_map.match(players, {}, NAMES[:players])


def last_views(game_map: GameMap) -> list[Any]:
    """What the public sees before each of the last moves of a game between computers."""
    rules, level, chance = new_match(game_map).rules, game_map.game.levels[0], Random(1)
    views: deque[Any] = deque(maxlen=WARM_UP + TURNS)
    state, _ = rules.start(1)
    while waiting := rules.to_move(state):
        views.append(rules.public_view(state))
        move = rules.computer_move(level, rules.private_view(state, waiting[0]), chance)
        state = rules.apply(state, waiting[0], move).state
    return list(views)


def clear_renderer_caches(name: str | None) -> None:
    """Those of the functions with that name, or else all."""
    disk_cache.in_memory.clear()
    png.clear_bands()
    cached_function = type(functools.cache(print))
    for each in gc.get_objects():
        ours = type(each) is cached_function and each.__module__.startswith("trackside.renderer")
        if ours and name in (None, each.__name__):
            each.cache_clear()


def timed_picture(game_map: GameMap, view: Any) -> tuple[float, bytes]:
    began = process_time()
    file = new_match(game_map).presenter.picture(view).png
    return process_time() - began, file


def measure(game_map: GameMap) -> Figures:
    views = last_views(game_map)
    # Each position is drawn once, as in play, so no turn gains from having been seen before.
    turns = [timed_picture(game_map, view) for view in views]

    def afresh(forgotten: str | None, count: int) -> float:
        times = []
        for view, (_, expected) in zip(views[-count:], turns[-count:], strict=True):
            clear_renderer_caches(forgotten)
            seconds, file = timed_picture(game_map, view)
            if Image.open(BytesIO(file)).tobytes() != Image.open(BytesIO(expected)).tobytes():
                sys.exit(f"{game_map.info.id}: the ways of drawing give different pictures.")
            times.append(seconds)
        return median(times)

    return Figures(
        median(seconds for seconds, _ in turns[WARM_UP:]),
        afresh("base_of", REDRAWS),
        afresh(None, 1),
        max((file for _, file in turns), key=len),
    )


def main() -> None:
    print(f"Python {platform.python_version()}, Pillow {PIL.__version__}, {platform.machine()}\n")
    print("| Map | Players | Pixels | Largest PNG | A turn | Full redraw | Ratio | First picture |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    missed = []
    for game_map in Catalog.load().maps:
        info, figures = game_map.info, measure(game_map)
        width, height = Image.open(BytesIO(figures.largest)).size
        print(
            f"| `{info.id}` | {info.max_players} | {width}×{height} "
            f"| {len(figures.largest) / 1000:.0f} KB | {figures.turn * 1000:.1f} ms "
            f"| {figures.redraw * 1000:.0f} ms | {figures.redraw / figures.turn:.1f} "
            f"| {figures.first:.1f} s |",
            flush=True,
        )
        if not figures.on_target:
            missed.append(info.id)
    if missed:
        target = f"{LEAST_RATIO} times faster and under {MOST_BYTES // 1000} KB"
        sys.exit(f"\nNot {target}: {', '.join(missed)}.")


if __name__ == "__main__":
    main()

"""How long Tramways' advice takes late in a full game, against Discord's three seconds."""

import sys
from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time
from typing import Any

from trackside.engine.game import AnyRules
from trackside.games.catalog import Catalog

DEADLINE, SHARE = 3.0, 0.1
GAMES, FROM_ROUND = 3, 5


def late_views(rules: AnyRules, seed: int) -> list[Any]:
    state, chance, views = rules.start(seed)[0], Random(seed), []
    while waiting := rules.to_move(state):
        view = rules.private_view(state, waiting[0])
        if view.position.round >= FROM_ROUND:
            views.append(view)
        state = rules.apply(state, view.seat, rules.computer_move("normal", view, chance)).state
    return views


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = process_time()
    work(*arguments)
    return process_time() - began


def main() -> None:
    print("| Map | Players | Positions | Asked | Median | Slowest | Of 3 s |")
    print("|---|--:|--:|---|--:|--:|--:|")
    worst = 0.0
    for map_id in ("paris", "new-york"):
        game_map = Catalog.load().find(map_id)
        players = game_map.info.max_players
        rules = game_map.match(players, {}).rules
        views = [view for seed in range(GAMES) for view in late_views(rules, seed)]
        asks = {
            "Suggestions": (rules.suggest, ""),
            "Completing `b`": (rules.suggest, "b"),
            "**Play**": (rules.propose, 0),
        }
        for name, (work, given) in asks.items():
            times = [seconds(work, view, given) for view in views]
            worst = max(worst, *times)
            print(
                f"| `{map_id}` | {players} | {len(views)} | {name} | {median(times) * 1000:.0f} ms "
                f"| {max(times) * 1000:.0f} ms | {max(times) / DEADLINE:.1%} |"
            )
    if worst > SHARE * DEADLINE:
        sys.exit(f"\nThe slowest took more than {SHARE:.0%} of Discord's {DEADLINE:.0f} seconds.")


if __name__ == "__main__":
    main()

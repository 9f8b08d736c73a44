"""How long advice takes, against Discord's three seconds. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.suggestions
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from benchmarks.bots import sources
from benchmarks.gauges import ms, print_table
from tests.support import crowded
from trackside.games.catalog import Catalog
from trackside.games.game import Match

MOST_S = 0.3
MOST_MOVES = 250
# By the names that every release has.
AT_THE_RECORD = """
import json, sys, time
from pathlib import Path
from trackside.bot.games.catalog import Catalog
from trackside.engine.record import replay
catalog, folder = Catalog.load(), Path(sys.argv[1])
catalog.add(catalog.read(folder / "map.json"))
match, record = catalog.read_record(json.loads((folder / "record.json").read_text()))
*_, state = replay(match.rules, record)
view, began = match.rules.private_view(state, match.rules.to_move(state)[0]), time.process_time()
match.rules.suggest(view, "b")
print(time.process_time() - began)
"""
ASKS: dict[str, Callable[[Match, Any], object]] = {
    "Suggestions": lambda match, view: match.rules.suggest(view),
    "After a letter": lambda match, view: match.rules.suggest(view, "b"),
    "**Play**": lambda match, view: match.draft(view, "?0"),
    "`easy`'s move": lambda match, view: match.computer_move("easy", view, Random(1)),
}


def matches() -> Iterator[tuple[str, Match]]:
    catalog = Catalog.load()
    for game_map in map(catalog.find, ("paris", "new-york", "north-america")):
        yield f"`{game_map.info.id}`", game_map.match(game_map.info.max_players, {})
    limits = {
        "64 sites, open ground": crowded.plain(),
        "… and a mountain": crowded.with_a_mountain(),
        "… all on a river": crowded.on_a_river(),
    }
    for name, document in limits.items():
        yield name, catalog.from_document(document).match(2, {})
    continent = catalog.from_document(crowded.continent())
    yield "600 junctions, Vexation", continent.match(8, {"vexation": True})


def slowest(match: Match) -> list[float]:
    """Of each ask, in any position of a game between `normal` players."""
    rules, chance, worst = match.rules, Random(1), [0.0] * len(ASKS)
    state = rules.start(1)[0]
    for _ in range(MOST_MOVES):
        if not (waiting := rules.to_move(state)):
            break
        view = rules.private_view(state, waiting[0])
        for place, ask in enumerate(ASKS.values()):
            began = process_time()
            ask(match, view)
            worst[place] = max(worst[place], process_time() - began)
        state = rules.apply(state, waiting[0], match.computer_move("normal", view, chance)).state
    return worst


def main() -> None:
    figures = {name: slowest(match) for name, match in matches()}
    print_table(("Map", *ASKS), ((name, *map(ms, each)) for name, each in figures.items()))
    with TemporaryDirectory() as folder:
        command = sys.executable, "-c", AT_THE_RECORD, crowded.FOLDER
        before, now = (
            float(subprocess.check_output(command, env={"PYTHONPATH": str(source)}))
            for source in sources(Path(folder)).values()
        )
    print(f"The crowded record: {ms(now)}, which is {now / before:.2f} of {ms(before)}.")
    if max(now, *map(max, figures.values())) > MOST_S:
        sys.exit(f"Missed: {ms(MOST_S)}.")


if __name__ == "__main__":
    main()

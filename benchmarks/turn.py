"""A whole turn against redrawing a plain board from scratch. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.turn
"""

from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.gauges import ms, print_table, run
from benchmarks.picture import clear_renderer_caches
from tests.support.load.games import PLAYERS, record_stages, seat_games
from tests.support.load.traffic import Traffic
from tests.support.standin import TIMEOUT_S, StandIn
from trackside.games.catalog import Catalog
from trackside.games.game import GameMap

MOST_SHARE = 0.25


@dataclass
class Figures:
    turns: list[float] = field(default_factory=list)
    redraws: list[float] = field(default_factory=list)

    @property
    def share(self) -> float:
        return median(self.turns) / median(self.redraws)


def redraw(game_map: GameMap) -> float:
    """No pieces. The fonts, the sprites and the places of labels are kept."""
    clear_renderer_caches("base_of")
    began = process_time()
    game_map.picture(PLAYERS)
    return process_time() - began


async def measure(
    folder: Path, catalog: Catalog, stages_each: int = 10, rounds: int = 5
) -> dict[GameMap, Figures]:
    database = folder / "trackside.db"
    stages = await record_stages(
        database, catalog, catalog.maps, rounds + 1, most_stages=stages_each
    )
    figures = {game_map: Figures() for game_map in catalog.maps}
    async with StandIn(answer_window=TIMEOUT_S, requests_per_second=None) as discord:
        traffic = Traffic(discord, seat_games(database, stages, discord, len(stages)))
        await discord.start_bot(database)
        await traffic.warm_up()
        for game_map in catalog.maps:
            game_map.picture(PLAYERS)
        for _ in range(rounds):
            for game in traffic.games:
                figures[game.game_map].turns.append((await traffic.turn(game)).board)
            for game_map in catalog.maps:
                figures[game_map].redraws.append(redraw(game_map))
    return figures


def report(figures: dict[GameMap, Figures]) -> list[str]:
    """Returns the targets that are missed."""
    by_id = {f"`{game_map.info.id}`": each for game_map, each in figures.items()}
    print_table(
        ("Map", "A whole turn", "Plain board from scratch", "Share"),
        (
            (name, ms(median(each.turns)), ms(median(each.redraws)), f"{each.share:.0%}")
            for name, each in by_id.items()
        ),
    )
    return [f"a quarter on {name}" for name, each in by_id.items() if each.share > MOST_SHARE]


if __name__ == "__main__":
    run(measure, report)

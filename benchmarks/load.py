"""Many games at once, at a steady rate and then flat out. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.load
"""

from dataclasses import dataclass
from math import ceil
from pathlib import Path
from random import Random
from time import monotonic, process_time

from benchmarks.gauges import cpu_seconds, megabytes, ms, percentile, print_table, run
from tests.support.load.games import record_stages, seat_games
from tests.support.load.traffic import Traffic, Turn
from tests.support.standin import TIMEOUT_S, StandIn
from trackside.games.catalog import Catalog

RATE = 25
PROMPT, LATE = 0.25, 3
MOST_MEGABYTES = 300
AT_ONCE = 16


@dataclass
class Figures:
    steady: list[Turn]
    rate_limited: list[str]
    busiest_second: int  # in requests that count towards Discord's limit
    flat_out: list[Turn]
    most_rate: float
    cpu: float  # of the bot, for a turn
    own_cpu: float  # of the stand-in and its players
    megabytes: float


async def measure(
    folder: Path, catalog: Catalog, games: int = 200, turns: int = 1500, rate: float = RATE
) -> Figures:
    database, turns_left = folder / "trackside.db", 2 * ceil(turns / games) + 1
    stages = await record_stages(database, catalog, catalog.maps, turns_left)
    # A late answer is let through, so that it can be timed.
    async with StandIn(answer_window=TIMEOUT_S) as discord:
        traffic = Traffic(discord, seat_games(database, stages, discord, games))
        bot = await discord.start_bot(database)
        await traffic.warm_up()
        steady = await traffic.at_rate(rate, turns, Random(1))
        counted = [call.at for call in discord.calls if call.path.startswith("/channels/")]
        busiest = max(sum(at <= other < at + 1 for other in counted) for at in counted)
        rate_limited = [each for each in discord.violations if ": rate: " in each]
        discord.violations = [each for each in discord.violations if each not in rate_limited]

        discord.requests_per_second = None
        began, cpu, own_cpu = monotonic(), cpu_seconds(bot.pid), process_time()
        flat_out = await traffic.flat_out(turns, AT_ONCE)
        return Figures(
            steady,
            rate_limited,
            busiest,
            flat_out,
            turns / (monotonic() - began),
            (cpu_seconds(bot.pid) - cpu) / turns,
            (process_time() - own_cpu) / turns,
            megabytes(bot.pid, peak=True),
        )


def report(figures: Figures) -> list[str]:
    """Returns the targets that are missed."""
    times = {
        "First response": [turn.acknowledged for turn in figures.steady],
        "Answer filled in": [turn.answered for turn in figures.steady],
        "Board posted": [turn.board for turn in figures.steady],
    }
    print_table(
        ("From `/play` to", "Median", "90%", "99%", "Slowest"),
        (
            (name, *(ms(percentile(values, share)) for share in (0.5, 0.9, 0.99, 1)))
            for name, values in times.items()
        ),
    )
    rows = {
        "Requests in the busiest second": figures.busiest_second,
        "Replies of 429": len(figures.rate_limited),
        "Flat out, turns a second": f"{figures.most_rate:.1f}",
        f"… as a ratio to {RATE}": f"{figures.most_rate / RATE:.2f}",
        "The bot's CPU time for a turn": ms(figures.cpu),
        "The stand-in's CPU time for a turn": ms(figures.own_cpu),
        "The bot's peak memory": f"{figures.megabytes:.0f} MB",
    }
    print_table(("", "Measured"), rows.items())
    first = times["First response"]
    targets = {
        f"99% answered within {ms(PROMPT)}": percentile(first, 0.99) <= PROMPT,
        f"none later than {LATE} s": max(first) <= LATE,
        f"under {MOST_MEGABYTES} MB": figures.megabytes < MOST_MEGABYTES,
    }
    return [target for target, met in targets.items() if not met]


if __name__ == "__main__":
    run(measure, report)

"""What a slow game costs four players who use only the buttons. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.table_of_four
"""

import argparse
import asyncio
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count, permutations, product
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any
from zoneinfo import ZoneInfo

import pytest

from benchmarks.gauges import print_table
from tests.support.catalog import shipped
from tests.support.clock import DAY, HOUR
from tests.support.pictures import draw_blanks
from tests.support.server import Server, controls, labels

ZONES = "Europe/Berlin", "America/Sao_Paulo", "Asia/Tokyo", "America/New_York"
HOURS = 8, 20  # at which each looks in, by their own clock
SEATINGS = list(permutations(ZONES))  # each six in a row have all the ways round the table
TARGETS = {"america": (7, 8), "paris": (14, 20), "new-york": (14, 20)}  # days, and returns each
FIRST_SEED = 7000  # no tuning has used it


@dataclass(frozen=True)
class Figures:
    days: float
    returns: tuple[int, ...]  # by player, as are the taps
    taps: tuple[int, ...]
    reminders: int
    timeouts: int
    posts: int
    boards: int  # that the channel holds at the end


class Players:
    """They confirm the first proposal; and with plans, take the first order of each offer."""

    def __init__(self, server: Server, plans: bool) -> None:
        self._server, self._plans = server, plans
        self.returns: Counter[int] = Counter()
        self.taps: Counter[int] = Counter()

    async def look_in(self, who: Any) -> None:
        """Somebody whom the latest board does not ask to move goes away again."""
        server = self._server
        self.returns[who.id] += who in server.to_move()
        while who in server.to_move():
            draft = await self._tap(who, server.last_post, "Play")
            stopped = "Continue" in labels(draft)
            screen = await self._tap(who, draft, "Continue" if stopped else "Confirm")
            if self._plans and server.to_move() and who not in server.to_move():
                if "begins now" in screen.content:
                    screen = await self._tap(who, screen, "Play")
                await self._plan(who, screen)

    async def _plan(self, who: Any, screen: Any) -> None:
        while offers := [each for each in controls(screen) if ":order:" in each["custom_id"]]:
            if "options" in (first := offers[0]):
                self.taps[who.id] += 2
                label = first["options"][0]["label"]
                screen = await self._server.pick(who, screen, first["placeholder"], label)
            else:
                screen = await self._tap(who, screen, first["label"])
            # The others' plans may end a round at once, and then its offers give way to fresh ones.
            refused = re.match("⚠️ (?!Your plan or the game|This game is over)", screen.content)
            assert not refused, screen.content

    async def _tap(self, who: Any, message: Any, label: str) -> Any:
        self.taps[who.id] += 1
        return await self._server.click(who, message, label)


def look_ins(began: float, seating: Sequence[str]) -> Iterator[tuple[float, int]]:
    """Each time at which somebody looks in, with their seat."""
    for moment in count(int(began), HOUR):
        now = datetime.fromtimestamp(moment, UTC)
        for zone in ZONES:
            if now.astimezone(ZoneInfo(zone)).hour in HOURS:
                yield moment, seating.index(zone)


async def play(
    folder: Path, map_id: str, plans: bool, number: int, edition: int | None = None
) -> Figures:
    server = Server(folder / "trackside.db", shipped(), seed=FIRST_SEED + number)
    await server.start()
    try:
        await server.begin(*map(server.person, "abcd"), map=map_id, pace="daily", edition=edition)
        order, began, players = await server.order(), server.clock.now(), Players(server, plans)
        for moment, seat in look_ins(began, SEATINGS[number]):
            await server.wait(moment - server.clock.now())
            await players.look_in(order[seat])
            if not server.to_move():
                break
        assert "🏆" in server.last_post.content
        return Figures(
            (server.clock.now() - began) / DAY,
            tuple(players.returns[who.id] for who in order),
            tuple(players.taps[who.id] for who in order),
            len(server.reminders()),
            len(server.sql("SELECT 1 FROM remarks WHERE kind = 'timeout'")),
            len(server.posts),
            len(server.boards()),
        )
    finally:
        await server.stop()


def measure(game: tuple[str, bool, int]) -> Figures:
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        draw_blanks(patch)  # nobody here looks at them
        return asyncio.run(play(Path(folder), *game))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seatings", type=int, default=len(SEATINGS), choices=range(1, 25))
    parser.add_argument("--map", choices=TARGETS, action="append", help="default: all three")
    given = parser.parse_args()
    rows, missed = [], []
    with ProcessPoolExecutor() as pool:
        for map_id, plans in product(given.map or TARGETS, (False, True)):
            games = list(pool.map(measure, ((map_id, plans, n) for n in range(given.seatings))))
            days, returns = [g.days for g in games], [n for g in games for n in g.returns]
            others = ([getattr(g, k) for g in games] for k in ("posts", "boards", "reminders"))
            rows.append(
                (
                    f"`{map_id}`",
                    "yes" if plans else "no",
                    *(f"{fmean(each):.1f} ({max(each):.0f})" for each in (days, returns)),
                    f"{fmean(n for g in games for n in g.taps):.0f}",
                    *(f"{fmean(each):.1f}" for each in others),
                )
            )
            most_days, most_returns = TARGETS[map_id]
            too_slow = plans and (fmean(days) > most_days or fmean(returns) > most_returns)
            if too_slow or any(g.timeouts for g in games):
                missed.append(map_id)
    headings = "Map", "Plans", "Days", "Returns each", "Taps each", "Posts", "Boards", "Reminders"
    print_table(headings, rows)
    if missed:
        print(f"Missed on {', '.join(missed)}.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())

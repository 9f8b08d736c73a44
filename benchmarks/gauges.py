"""What the benchmarks of the running bot share. They read /proc, so they need Linux."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from trackside.games.catalog import Catalog


def run(measure: Callable[[Path, Catalog], Any], report: Callable[[Any], list[str]]) -> None:
    with TemporaryDirectory() as folder:
        figures = asyncio.run(measure(Path(folder), Catalog.load()))
    if missed := report(figures):
        sys.exit(f"Missed: {'; '.join(missed)}.")


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, peak: bool = False) -> float:
    """Resident in memory."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0]) * 1024 / 1e6


def percentile(values: Iterable[float], share: float) -> float:
    ranked = sorted(values)
    return ranked[min(len(ranked) - 1, int(share * len(ranked)))]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)

"""What the benchmarks of the running bot share. They read /proc, so they need Linux."""

import asyncio
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from trackside.games.catalog import Catalog


def run(measure: Callable[[Path, Catalog], Any], report: Callable[[Any], list[str]]) -> None:
    with TemporaryDirectory() as folder:
        figures = asyncio.run(measure(Path(folder), Catalog.load()))
    if missed := report(figures):
        sys.exit(f"Missed: {'; '.join(missed)}.")


def _family(pid: int) -> list[psutil.Process]:
    return [parent := psutil.Process(pid), *parent.children(recursive=True)]


def cpu_seconds(pid: int) -> float:
    """Of a process and all that it has started, living or ended."""
    total = 0.0
    for each in _family(pid):
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])
    return total


def _status(pid: int, field: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def megabytes(pid: int, peak: bool = False) -> float:
    """What one process has resident in memory."""
    return _status(pid, "VmHWM" if peak else "VmRSS")


def all_megabytes(pid: int, shared_once: bool = True) -> float:
    """Of a process and its workers. The code that they have loaded is a part of its own."""
    total = megabytes(pid)
    for worker in _family(pid)[1:]:
        with suppress(OSError, IndexError):  # it has just ended
            total += _status(worker.pid, "RssAnon" if shared_once else "VmRSS")
    return total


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

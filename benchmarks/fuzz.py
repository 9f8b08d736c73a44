"""A long run of the fuzzing in tests/fuzz. See docs/performance.md."""

import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from itertools import count
from pathlib import Path
from time import process_time

from hypothesis import HealthCheck, given, seed, settings

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.fuzz.targets import TARGETS, Target, outcome

BATCH = 300


class TimeIsUp(BaseException):
    """Not an `Exception`, which Hypothesis would take for a find."""


class Run:
    """It goes on past a find, and keeps one case for each place that raised."""

    def __init__(self, target: Target, seconds: float) -> None:
        self.target, self.until = target, process_time() + seconds
        self.outcomes: Counter[str] = Counter()
        self.finds: dict[tuple[str, int | None], str] = {}
        self.slowest_refusal = 0.0

    def try_case(self, case: object) -> None:
        if (began := process_time()) > self.until:
            raise TimeIsUp
        try:
            result = outcome(self.target, case)
        except Exception as error:
            place = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
            report = f"{case!r}\n{traceback.format_exc()}"
            self.finds.setdefault((place.filename, place.lineno), report)
            result = "failed"
        self.outcomes[result] += 1
        if result not in ("accepted", "failed"):
            self.slowest_refusal = max(self.slowest_refusal, process_time() - began)

    def go(self, first_seed: int) -> None:
        unchecked = list(HealthCheck)
        batch = settings(max_examples=BATCH, database=None, deadline=None)
        try:
            for number in count():
                fuzz = given(self.target.cases)(lambda case: self.try_case(case))
                fuzz = settings(batch, suppress_health_check=unchecked)(fuzz)
                seed(f"{first_seed}/{number}")(fuzz)()
        except TimeIsUp:
            return


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time for each parser")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="part of a parser's name, such as `maps`")
    flags = parser.parse_args()
    print("| Input | Cases | Accepted | Kinds of refusal | Slowest refusal, ms | Faults |")
    print("|---|--:|--:|--:|--:|--:|")
    finds = []
    for name in (name for name in TARGETS if flags.only in name):
        run = Run(TARGETS[name], flags.seconds)
        run.go(flags.seed)
        print(
            f"| {name} | {run.outcomes.total():,} | {run.outcomes['accepted']:,} "
            f"| {len(run.outcomes.keys() - {'accepted', 'failed'})} "
            f"| {1000 * run.slowest_refusal:.0f} | {len(run.finds)} |",
            flush=True,
        )
        finds += run.finds.values()
    sys.exit("\n".join(finds) or 0)


if __name__ == "__main__":
    main()

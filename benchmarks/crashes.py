"""Kills the bot again and again while games are played. See docs/performance.md.

Run it from the checkout's top folder: python -m benchmarks.crashes
"""

import argparse
import asyncio
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.gauges import print_table
from tests.support.crashes.killer import AIMS
from tests.support.crashes.players import Lineup
from tests.support.crashes.run import Outcome, run_crashes
from trackside.games.catalog import Catalog

WAYS = "typing", "buttons", "page"
LINEUPS = (
    Lineup("america", 3, (), {"points": 5}, WAYS, watchers=2),
    Lineup("america", 2, ("easy", "normal"), {"points": 5, "vexation": True}, WAYS),
    Lineup("paris", 3, (), {}, WAYS),
    Lineup("paris", 1, ("easy", "normal"), {}, WAYS, watchers=1),
    Lineup("europe", 4, (), {"points": 1}, WAYS, rounds=2),
    Lineup("america", 1, ("easy", "normal"), {"points": 5, "vexation": True}, ("plan",)),
    Lineup("america", 1, (), {"points": 3}, WAYS, practice=True),
)


def report(outcome: Outcome, kills: int) -> None:
    attempts = [each for audit in outcome.audits for each in audit.ledger.attempts]
    owed = [each for audit in outcome.audits for each in audit.owed.items()]
    rows = {
        "Kills": kills,
        **{f"… {place}": count for place, count in outcome.places.most_common()},
        "Games finished, and their records replayed": len(outcome.audits),
        "… practice games": sum(bool(each.ledger.channel.recipient) for each in outcome.audits),
        "Tournaments finished": len(outcome.cups),
        **{
            f"Moves confirmed, by {way}": sum(e.confirmed and e.way == way for e in attempts)
            for way in WAYS
        },
        "Plans confirmed": sum(each.confirmed and each.way == "plan" for each in attempts),
        "Moves and plans left unanswered": sum(each.in_doubt for each in attempts),
        "Boards owed": sum(len(due) for place, due in owed if not place.recipient),
        "Hands and watchers' boards owed": sum(len(due) for place, due in owed if place.recipient),
        "Messages sent again, and stopped by their nonce": outcome.repeats,
        "Errors logged": len(outcome.errors),
        "Lost, doubled or out of order": outcome.findings.total(),
    }
    print_table(("", "Count"), ((name, f"{count:,}") for name, count in rows.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--nonce-window", type=float, default=180, help="0 ignores nonces")
    given = parser.parse_args()
    aims = Random(given.seed).choices(list(AIMS), k=given.kills)
    with TemporaryDirectory() as folder:
        run = run_crashes(
            Path(folder), Catalog.load(), LINEUPS, aims, given.seed, nonce_window=given.nonce_window
        )
        outcome = asyncio.run(run)
    report(outcome, given.kills)
    if outcome.findings or outcome.errors:
        sys.exit(f"\n{dict(outcome.findings)}\n" + "\n".join(outcome.errors))


if __name__ == "__main__":
    main()

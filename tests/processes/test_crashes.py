"""A few kills of the real process. `benchmarks/crashes.py` makes hundreds."""

import os
from dataclasses import replace
from math import inf
from types import SimpleNamespace

import pytest

from tests.support.crashes.players import Lineup
from tests.support.crashes.run import run_crashes

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="sends signals"),
    pytest.mark.usefixtures("forked_processes"),
    pytest.mark.real_pictures,
]

SHORT_GAME = Lineup("america", 2, ("easy",), {"points": 1})


async def test_kills_inside_turns_lose_nothing_and_double_nothing(tmp_path, catalog):
    every_way = replace(SHORT_GAME, ways=("typing", "buttons", "page"), watchers=1)
    lineups = every_way, Lineup("new-york", 1, ("easy", "easy"), ways=("buttons",))
    aims = "as a post arrives", "as an answer is sent", "just after a deferral", "as a post is sent"
    outcome = await run_crashes(
        tmp_path, catalog, lineups, aims, 1, most_spared=8, nonce_window=inf
    )

    assert not outcome.findings
    assert not outcome.errors
    assert outcome.repeats
    assert all(audit.turns and all(audit.owed.values()) for audit in outcome.audits)


async def test_kills_lose_no_plan_and_no_practice_game(tmp_path, catalog):
    alone = replace(SHORT_GAME, people=1)
    lineups = replace(alone, ways=("plan",)), replace(alone, practice=True)
    aims = "as an answer is sent", "as a post arrives", "as an answer arrives"
    outcome = await run_crashes(
        tmp_path, catalog, lineups, aims, 1, most_spared=6, nonce_window=inf
    )

    assert not outcome.findings
    assert not outcome.errors
    planned = next(audit for audit in outcome.audits if audit.ledger.plans)
    # The kills may have left every one of so few plans unanswered.
    answered = SimpleNamespace(answer=SimpleNamespace(content="it begins now"))
    confirmed = replace(planned.ledger.attempts[0], interaction=answered)
    planned.ledger.attempts += [confirmed] * (len(planned.turns) + 1)
    assert planned.findings().keys() == {"games with a confirmed move out of place"}


async def test_the_audit_finds_what_is_doubled_or_lost(tmp_path, catalog):
    aims = ["as a post arrives"]
    outcome = await run_crashes(
        tmp_path, catalog, [SHORT_GAME], aims, 1, most_spared=0, nonce_window=0
    )
    (audit,) = outcome.audits
    ledger, before = audit.ledger, outcome.findings
    assert before["nonces posted twice"]

    def news():
        return set(audit.findings() - before)

    attempts, posts, hands = ledger.attempts, ledger.channel.messages, ledger.people[0].dm.messages
    ledger.attempts = [*attempts[:4], *attempts[3:]]
    assert news() == {"games with a confirmed move out of place"}
    ledger.attempts = attempts[:-1]
    assert news() == {"games with a move that nobody made"}
    ledger.attempts = attempts

    posts.append(replace(posts[-2], nonce="another", files=posts[-2].first_files))
    assert news() == {"boards doubled"}
    posts[-1].files = []
    assert news() == {"boards doubled", "boards wrongly shrunk"}
    del posts[-3:]
    hands.clear()
    assert news() >= {"boards lost", "hands lost"}

"""A short run of the fuzzing, the same each time. `benchmarks/fuzz.py` makes a long one."""

from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings

from tests.fuzz.targets import TARGETS, Broken, Target, outcome, surely
from trackside.engine.refusal import Refusal


@pytest.mark.parametrize("name", TARGETS)
def test_spoilt_input_works_or_is_clearly_refused(name):
    outcomes = Counter()

    @settings(max_examples=25 if "maps" in name else 60, suppress_health_check=list(HealthCheck))
    @given(TARGETS[name].cases)
    def fuzz(case):
        outcomes[outcome(TARGETS[name], case)] += 1

    fuzz()

    # Only what is accepted gets played and drawn, and only what is refused has its words checked.
    assert 0 < outcomes["accepted"] < outcomes.total(), outcomes


@pytest.mark.parametrize(
    ("why", "remedy"),
    [("No.", ""), ("No, @everyone.", "Stop."), ("No\u202e.", "Stop."), ("No." * 500, "Stop.")],
    ids=["no remedy", "a mention", "turns text round", "too long"],
)
def test_an_unclear_refusal_is_a_find(why, remedy):
    def refuse(_):
        raise Refusal("rule", why, remedy)

    with pytest.raises(AssertionError):
        outcome(Target(None, refuse), "")
    with pytest.raises(Broken):
        outcome(Target(None, lambda case: surely(refuse, case)), "")

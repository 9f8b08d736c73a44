"""The labels of a menu."""

import pytest

from trackside.engine.draft import distinct_labels

pytestmark = pytest.mark.quick


def test_labels_are_numbered_only_if_two_would_read_the_same():
    long = "a" * 99

    assert distinct_labels(["Ash", "Elm"]) == ["Ash", "Elm"]
    assert distinct_labels(["Ash", "Elm", "Ash"]) == ["1. Ash", "2. Elm", "3. Ash"]
    assert distinct_labels([f"{long}bb", f"{long}cc"]) == [f"1. {long}bb", f"2. {long}cc"]

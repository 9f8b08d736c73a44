"""Whole numbers in records, maps and options, as other programs write them."""

import pytest

from trackside.engine.words import whole_number


@pytest.mark.parametrize("written", [13, 13.0, "13", " 13.00 ", "013", "１３"])
def test_a_whole_number_is_read_however_it_is_written(written):
    assert repr(whole_number(written)) == "13"


@pytest.mark.parametrize("other", [13.5, "13.5", "1,300", "", None, True, float("inf")])
def test_any_other_value_is_left_for_its_reader_to_refuse(other):
    assert whole_number(other) is other

"""A short run of `benchmarks/plans.py`."""

from benchmarks.plans import TARGET, Table, compare
from tests.support.catalog import shipped


def test_a_player_with_planned_routes_comes_back_at_most_a_third_as_often():
    for table in (Table("america", 3, rivals="easy"), Table("europe", 4, vexation=True)):
        plain, planned = compare(shipped(), table, games=1)

        assert 0 < planned.returns <= TARGET * plain.returns

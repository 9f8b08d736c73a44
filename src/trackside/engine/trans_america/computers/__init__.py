"""The computer players: `easy`, `normal` and `hard`. See docs/computers-trans-america.md.

A seed must give the same game on any machine. So choices rest on integers, or on floats that are
only added, multiplied and divided in a fixed order; and every sort is stable.
"""

"""Compares straight crossings of a board's middle with the way round its coast.

    .venv/bin/python scripts/crossing.py australia

The middle is the junction nearest the centre of all junctions. Three straight runs of lines pass
through it from edge to edge. The coast is every line with the lattice on one side of it only.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from statistics import fmean

from trackside import load_map
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import Junction, Line, around, line, place


def coast(board: Board) -> list[Line]:
    near = board.neighbours
    return [(one, other) for one, other in board.costs if len({*near[one]} & {*near[other]}) < 2]


def crossings(board: Board) -> list[list[Junction]]:
    centre = [fmean(axis) for axis in zip(*map(place, board.junctions), strict=True)]
    middle = min(board.junctions, key=lambda junction: dist(place(junction), centre))

    def onward(arrow: str) -> Iterator[Junction]:
        at = middle
        while (at := dict(around(at))[arrow]) in board.index:
            yield at

    return [
        [*reversed([*onward(back)]), middle, *onward(forth)] for back, forth in ("⬅➡", "↖↘", "↗↙")
    ]


def lines_along(junctions: Sequence[Junction]) -> list[Line]:
    return [line(*ends) for ends in pairwise(junctions)]


def cost_per_line(board: Board, lines: Sequence[Line]) -> float:
    return fmean(board.costs[each] for each in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("map", help="a map's id, or a map file")
    try:
        board = load_map(parser.parse_args().map).board
    except Refusal as refusal:
        parser.error(str(refusal))
    if not isinstance(board, Board):
        parser.error("That is not a Trans America map. Name one that is.")
    ways = {"The coast": coast(board)}
    ways |= {f"{run[0]} to {run[-1]}": lines_along(run) for run in crossings(board)}
    print("| Way | Lines | Cost per line | Against the coast |\n| --- | --- | --- | --- |")
    for name, lines in ways.items():
        cost = cost_per_line(board, lines)
        ratio = cost / cost_per_line(board, coast(board))
        print(f"| {name} | {len(lines)} | {cost:.2f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()

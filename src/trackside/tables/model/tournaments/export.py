"""The standings as a CSV file for a spreadsheet."""

import csv
from fractions import Fraction
from io import StringIO

from trackside.tables.model.tournaments.rows import Tournament
from trackside.tables.model.tournaments.standings import standings


def as_csv(tournament: Tournament) -> bytes:
    rounds = range(1, len(tournament.rounds) + 1)
    text = StringIO()
    # Every name is quoted, as some spreadsheets also split at a semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    headings = "Rank", "Player", "Points", "Wins", "Opponents' points", "Score", "Dropped out"
    writer.writerow([*headings, *(f"Round {n}" for n in rounds)])
    for each in standings(tournament):
        totals = rounded(each.points), each.wins, rounded(each.opposition), each.score
        by_round = (rounded(each.rounds[n]) if n in each.rounds else "" for n in rounds)
        name, out = _as_text(each.entrant.name), each.entrant.out or ""
        writer.writerow([each.rank, name, *totals, out, *by_round])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def rounded(points: Fraction) -> float:
    return points.numerator if points.denominator == 1 else round(float(points), 2)


def _as_text(name: str) -> str:
    """With an apostrophe before what a spreadsheet could take for a formula, a number or a date."""
    return name if name[:1].isalpha() else f"'{name}"

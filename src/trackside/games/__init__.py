"""The registry of games.

A new game has its rules in `engine`, its boards in `maps` and its pictures in `renderer`. A module
here ties them together, and `GAMES` lists it.
"""

from trackside.games import tramways, trans_america

GAMES = (trans_america.GAME, tramways.GAME)

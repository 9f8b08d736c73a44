"""The registry of games. A new game adds its module here, and its line below."""

from trackside.games import tramways, trans_america

GAMES = (trans_america.GAME, tramways.GAME)

"""The phases of a game, each of which knows the moves made in it."""

"""Turns a game's views into pictures and text: shared drawing code, and a package for each game."""

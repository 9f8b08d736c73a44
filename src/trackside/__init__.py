"""A Discord bot that hosts railway board games."""

from trackside import _moved

_moved.install()

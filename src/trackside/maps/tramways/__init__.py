"""Tramways' map and deck files. `loader.load_board` is the way in."""

"""Tramways' map and deck files: their schema, their checks and their loader."""

"""Boards as data files, and the loaders that check them and turn them into engine types."""

"""Tramways. `game.Tramways` is the way in."""

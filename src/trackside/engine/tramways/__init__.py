"""The game of Tramways. Start at `game.Tramways`."""

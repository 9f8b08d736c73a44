"""The game of Trans America, with Vexation. Start at `game.TransAmerica`."""

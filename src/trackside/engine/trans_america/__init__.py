"""Trans America, with Vexation. `game.TransAmerica` is the way in."""

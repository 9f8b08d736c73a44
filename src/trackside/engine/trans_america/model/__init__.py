"""What a game of Trans America is made of: the board, moves, states and events."""

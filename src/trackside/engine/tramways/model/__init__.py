"""What a game of Tramways is made of: the board, cards, moves, states and events."""

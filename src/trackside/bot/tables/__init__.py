"""Lobbies, turns, computer seats and the messages they cause: the same for every game."""

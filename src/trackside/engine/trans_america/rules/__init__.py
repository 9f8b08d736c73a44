"""The rules of Trans America: dealing, legal moves, playing and scoring."""

"""The rules of Tramways: which moves are legal, what they cost and what they do."""

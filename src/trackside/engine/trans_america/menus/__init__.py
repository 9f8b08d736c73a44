"""Choosing a move by buttons: the proposals, and the steps that build any other move."""

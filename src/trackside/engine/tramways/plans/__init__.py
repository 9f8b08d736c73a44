"""Turns planned ahead: queued moves, a highest bid, and ranked picks."""

"""Turns planned ahead: queued moves, and routes that are followed over several turns."""

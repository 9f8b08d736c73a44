"""Plumbing that knows nothing of games: tasks, back-off, rate limits, the clock, workers."""

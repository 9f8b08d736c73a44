"""Killing the real process while games are played, and checking that nothing was lost."""

"""Keeping the process connected to Discord, and saying how it is."""

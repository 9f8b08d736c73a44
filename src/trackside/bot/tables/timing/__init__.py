"""Paces, clocks and reminders."""

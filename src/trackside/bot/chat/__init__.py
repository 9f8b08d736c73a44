"""Slash commands, buttons and delivery. No other package imports discord."""

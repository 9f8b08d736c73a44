"""Sending the outbox's notices to Discord."""

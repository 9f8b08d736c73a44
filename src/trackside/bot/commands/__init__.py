"""Slash commands and clicks: a cog for each subject, and what answering any of them takes."""

"""Slash commands and clicks: a cog for each subject, and what answering any of them takes.

A new command is a method of its subject's cog, which calls a verb of `tables.service`. A new cog is
listed in `routing.py`. `/play` is in `turns.py`.
"""

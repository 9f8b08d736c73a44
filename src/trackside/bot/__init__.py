"""Hosting: the command line, and the layers from Discord down to the database."""

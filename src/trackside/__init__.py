"""A Discord bot that hosts railway board games."""

"""The bot on an imitation of Discord, played in a browser."""

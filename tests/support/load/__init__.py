"""Many games in one database, and turns taken in them through the real process."""

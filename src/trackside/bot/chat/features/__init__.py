"""The commands for long games and for watching, each with its clicks and screens."""

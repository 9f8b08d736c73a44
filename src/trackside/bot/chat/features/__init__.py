"""The commands for seats, plans, settings and watching, each with its clicks and screens."""

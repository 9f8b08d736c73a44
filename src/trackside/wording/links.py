"""Addresses in Discord."""

from trackside.tables.model.rows import Venue


def link_to(venue: Venue) -> str:
    return f"https://discord.com/channels/{venue.guild_id or '@me'}/{venue.channel_id}"

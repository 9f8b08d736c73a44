"""Hints: moves ranked by the cheapest route, where they lead, and a few to propose."""

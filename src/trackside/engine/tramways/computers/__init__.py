"""The computer players. Each is handed one seat's view, and counts steps, never time."""

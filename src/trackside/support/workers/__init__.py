"""Other processes, for work that is long or may go wrong. They know nothing of games."""

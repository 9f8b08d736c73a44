"""What belongs to a user rather than to a table."""

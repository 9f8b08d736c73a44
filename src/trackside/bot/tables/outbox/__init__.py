"""Getting the letters that are owed to their carrier."""

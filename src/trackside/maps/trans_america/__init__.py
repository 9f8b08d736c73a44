"""Trans America's map files: their schema, their checks and their loader."""

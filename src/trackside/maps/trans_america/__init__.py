"""Trans America's map files. `loader.load_board` is the way in."""

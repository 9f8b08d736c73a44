"""Trans America's moves as text: reading and suggesting them."""

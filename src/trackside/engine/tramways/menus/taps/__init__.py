"""The steps of a move on the live board, where taps take the place of most menus."""

"""Building any legal move from menus and buttons. `screens.screen` is the way in."""

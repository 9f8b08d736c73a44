"""Drafts: building any legal move from menus and buttons. Start at `screens.screen`."""

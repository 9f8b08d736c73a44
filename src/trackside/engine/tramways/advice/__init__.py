"""What a player could do, how to pay for it, and what it is worth. All from one seat's view."""

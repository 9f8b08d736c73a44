"""Reading a user's settings: time zone, quiet hours, colour and vacation."""

"""The live board: a second front end on the tables, which a browser shows."""

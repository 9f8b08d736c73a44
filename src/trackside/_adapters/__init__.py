"""Released names that the project no longer uses. Only `_moved.py` points here."""

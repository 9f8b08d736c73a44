"""Tramways' moves as text: reading them, suggesting them and putting them in words."""

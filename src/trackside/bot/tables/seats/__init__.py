"""What players do at a running table, other than move."""

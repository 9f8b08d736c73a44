"""Tournaments as plain values: who plays whom, and how they stand."""

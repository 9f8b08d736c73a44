"""The SQLite file. No SQL is written anywhere else."""

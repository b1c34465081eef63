"""The log: one SQLite file to which rows are only added."""

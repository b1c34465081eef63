"""A referee for games played on a real table with real dice."""

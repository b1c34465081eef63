"""Refereeing one game: actions go in, are saved, and come out as messages and a view."""

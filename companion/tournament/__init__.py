"""Schedules, standings and rosters, for any game. Nothing here reads a clock or a file."""

"""Flamme Rouge BMX, with a fan's variant for bots and puddles."""

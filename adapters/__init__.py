"""Talks to devices, and knows no game. Throws and key presses come in, and text goes out."""

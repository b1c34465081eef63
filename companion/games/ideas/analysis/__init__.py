"""Chances and simulation. Nothing here changes who wins."""

"""Runs the tray's own firmware on a computer, with stand-ins for its hardware."""

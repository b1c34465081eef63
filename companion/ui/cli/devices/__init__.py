"""Choosing, checking and simulating dice devices from the command line."""

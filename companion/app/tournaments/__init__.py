"""Tournaments in the log: creating, finding and changing them."""

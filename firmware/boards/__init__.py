"""Each board's pins, and the loop that drives the tray on it."""

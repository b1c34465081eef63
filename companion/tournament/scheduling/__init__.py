"""Who races whom, and in which order."""

"""Games played by policies, through the real rules. Nothing here reaches the log."""

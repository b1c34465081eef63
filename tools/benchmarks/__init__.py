"""Speed and memory, measured on the real program."""

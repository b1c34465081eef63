"""One file a board, whose `run` is all that the board's main.py calls."""

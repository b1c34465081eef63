"""What the players read: events in words, the board, and how to play."""

"""What a game is: prompts, moves, events and a board."""

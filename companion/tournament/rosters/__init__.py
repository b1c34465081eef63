"""Reading the racers from a roster file."""

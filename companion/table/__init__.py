"""A game in progress: takes input, applies it, saves it, announces it."""

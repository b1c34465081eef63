"""Draws pictures of dice in place of a camera's, for training, tests and benchmarks."""

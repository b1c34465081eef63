"""Drawn dice, in place of a lens: for training the readers, and for tests and benchmarks."""

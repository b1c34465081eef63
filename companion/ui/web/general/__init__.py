"""The picture of a game that has no drawing of its own."""

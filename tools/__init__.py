"""What helps to develop the companion, and is not shipped."""

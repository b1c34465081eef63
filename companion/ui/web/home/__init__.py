"""The pages that belong to no table: the home page, a new game, and the records."""

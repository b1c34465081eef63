"""The pages of one table: its TV, its remotes, and what those can ask for."""

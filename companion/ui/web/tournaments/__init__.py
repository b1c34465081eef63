"""The pages of tournaments and seasons: for the organiser, for a TV and for each racer."""

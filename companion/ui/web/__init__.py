"""The table in a browser: a scoreboard, and a remote for each phone."""

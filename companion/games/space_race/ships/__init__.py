"""Ships, pilots and upgrades, and how a player's fleet is read."""

"""Statistics over the whole log. Start from `players.player_statistics` and
`fairness.dice_statistics`."""

"""Statistics over many games: careers, ratings and the fairness of dice."""

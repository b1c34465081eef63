"""The questions that are asked when a game is set up."""

from companion.engine.settings import SetupQuestion
from companion.games.ideas.analysis.duration import quick_advice

SETUP = (SetupQuestion("quick", "A quick game?", quick_advice),)

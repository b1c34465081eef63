from importlib import import_module

from companion.engine.game import Game
from companion.engine.seats import Seats
from companion.engine.settings import SetupQuestion
from companion.games.ideas import asking, figures, length, rules, scoreboard, wording
from companion.games.ideas.settings import IdeasSettings

GAME = Game(
    key="ideas",
    title="The Ideas game",
    rules_version=1,
    seats=Seats("player", 1, 6, ("Red", "Blue"), "The first player begins."),
    settings=IdeasSettings,
    setup=(SetupQuestion("quick", "A quick game?", length.quick_advice),),
    rematch_offer="Play the Ideas game again?",
    start=rules.start,
    prompts=asking.prompts,
    commands=asking.commands,
    advance=rules.advance,
    board=scoreboard.board,
    outcome=scoreboard.outcome,
    say=wording.say,
    explain=wording.explain,
    policy=asking.policy,
    forecast=length.forecast,
    figures=figures.figures,
    statistics=figures.STATISTICS,
    odds=lambda: import_module(f"{__package__}.odds").ODDS,
    simulation=lambda: import_module(f"{__package__}.simulation").SIMULATION,
)

from companion.engine.game import Game
from companion.engine.seats import Seats
from companion.games.speed import asking, rules, scoreboard, wording
from companion.games.speed.settings import SETUP, SpeedSettings

GAME = Game(
    key="speed",
    title="Speed Champions",
    rules_version=1,
    seats=Seats("car", 2, 8, ("Red", "Blue"), "The first car starts in the inner lane."),
    settings=SpeedSettings,
    setup=SETUP,
    rematch_offer="Rematch with lanes swapped?",
    start=rules.start,
    prompts=asking.prompts,
    early_prompts=asking.early_prompts,
    commands=asking.commands,
    advance=rules.advance,
    board=scoreboard.board,
    outcome=scoreboard.outcome,
    say=wording.say,
    explain=wording.explain,
    policy=rules.policy,
    figures=scoreboard.figures,
    statistics=scoreboard.STATISTICS,
)

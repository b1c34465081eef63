"""Puts the parts of the Ideas game together as a `Game`."""

from importlib import import_module

from companion.api import Game, Seats
from companion.games.ideas import commands, policy, prompts, stats
from companion.games.ideas.analysis import duration
from companion.games.ideas.rules import core, outcome
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.setup import SETUP
from companion.games.ideas.text import scoreboard, wording

GAME = Game(
    key="ideas",
    title="The Ideas game",
    rules_version=1,
    seats=Seats(
        noun="player",
        least=1,
        most=6,
        default_names=("Red", "Blue"),
        advice="The first player begins.",
    ),
    settings=IdeasSettings,
    setup=SETUP,
    rematch_offer="Play the Ideas game again?",
    start=core.start,
    prompts=prompts.prompts,
    commands=commands.commands,
    advance=core.advance,
    board=scoreboard.board,
    outcome=outcome.outcome,
    say=wording.say,
    explain=wording.explain,
    policy=policy.policy,
    forecast=duration.forecast,
    current_settings=lambda state: state.settings,
    figures=stats.figures,
    statistics=stats.STATISTICS,
    odds=lambda: import_module(f"{__package__}.analysis.odds").ODDS,
    simulation=lambda: import_module(f"{__package__}.analysis.simulation").SIMULATION,
    drawing=lambda: import_module(f"{__package__}.drawing.picture").DRAWING,
    offers=lambda: import_module(f"{__package__}.offers").OFFERS,
    house_rules=lambda: import_module(f"{__package__}.text.house_rules").HOUSE_RULES,
)

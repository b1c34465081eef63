"""Puts the parts of Speed Champions together as a `Game`."""

from importlib import import_module

from companion.api import Game, Racing, Seats
from companion.engine.racing import RaceLength
from companion.games.speed import commands, policy, prompts, stats
from companion.games.speed.rules import core, grid, outcome
from companion.games.speed.settings import MOST_CARS, SpeedSettings
from companion.games.speed.setup import SETUP
from companion.games.speed.text import scoreboard, wording

GAME = Game(
    key="speed",
    title="Speed Champions",
    rules_version=1,
    seats=Seats(
        noun="car",
        least=2,
        most=MOST_CARS,
        default_names=("Red", "Blue"),
        advice="The first car starts in the inner lane.",
        with_a_bot="Type no to race a bot.",
    ),
    settings=SpeedSettings,
    setup=SETUP,
    rematch_offer="Rematch with lanes swapped?",
    start=grid.start,
    prompts=prompts.prompts,
    early_prompts=prompts.early_prompts,
    commands=commands.commands,
    advance=core.advance,
    board=scoreboard.board,
    outcome=outcome.outcome,
    say=wording.say,
    explain=wording.explain,
    current_names=lambda race: race.names,
    current_settings=lambda race: race.settings,
    has_house_rules=wording.has_house_rules,
    policy=policy.policy,
    bots=grid.bots,
    bot_command=policy.bot_command,
    figures=stats.figures,
    statistics=stats.STATISTICS,
    racing=Racing(
        length=RaceLength("laps", "lap"),
        lanes=2,
        seconds=lambda settings, cars: (
            (settings.goal / (3.5 * settings.dice.usual) + 0.5) * cars * 9
        ),
        duration="turns",
        feats={"steps": "Drove {} steps in all.", "engine_blown": "Raced on with a blown engine."},
    ),
    odds=lambda: import_module(f"{__package__}.analysis.odds").ODDS,
    simulation=lambda: import_module(f"{__package__}.analysis.simulation").SIMULATION,
    drawing=lambda: import_module(f"{__package__}.drawing.picture").DRAWING,
    offers=lambda: import_module(f"{__package__}.offers").OFFERS,
    house_rules=lambda: import_module(f"{__package__}.text.house_rules").HOUSE_RULES,
)

"""Puts the parts of the Space Race together as a `Game`."""

from importlib import import_module

from companion.api import Game, Racing, Seats
from companion.engine.racing import RaceLength
from companion.games.space_race import commands, policy, prompts, stats
from companion.games.space_race.rules import core, outcome
from companion.games.space_race.settings import SpaceRaceSettings
from companion.games.space_race.setup import SETUP, SQUADS
from companion.games.space_race.text import briefing, scoreboard, wording

GAME = Game(
    key="space-race",
    title="X-Wing Space Race",
    rules_version=1,
    seats=Seats(
        noun="player",
        least=2,
        most=6,
        default_names=("Gold", "Silver"),
        advice="Name them in player order.",
    ),
    settings=SpaceRaceSettings,
    setup=SETUP,
    squads=SQUADS,
    aliases=lambda race: race.pilots.aliases,
    rematch_offer="Fly this course again?",
    start=core.start,
    prompts=prompts.prompts,
    commands=commands.commands,
    advance=core.advance,
    board=scoreboard.board,
    outcome=outcome.outcome,
    say=wording.say,
    explain=briefing.explain,
    policy=policy.policy,
    current_settings=lambda state: state.settings,
    figures=stats.figures,
    statistics=stats.STATISTICS,
    racing=Racing(
        length=RaceLength("laps", "lap"),
        lanes=4,
        seconds=lambda settings, players: (
            settings.crossings * 2 * players * settings.fleet_size(players) * 60
        ),
        duration="rounds",
        feats={"gates": "Flew through gates {} times.", "damage_dealt": "Dealt {} damage in all."},
    ),
    odds=lambda: import_module(f"{__package__}.analysis.odds").ODDS,
    simulation=lambda: import_module(f"{__package__}.analysis.simulation").SIMULATION,
    drawing=lambda: import_module(f"{__package__}.drawing.picture").DRAWING,
    offers=lambda: import_module(f"{__package__}.offers").OFFERS,
    house_rules=lambda: import_module(f"{__package__}.text.house_rules").HOUSE_RULES,
)

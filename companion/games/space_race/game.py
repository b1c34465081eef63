from importlib import import_module

from companion.engine.game import Game
from companion.engine.racing import RaceLength, Racing
from companion.engine.seats import Seats
from companion.games.space_race import (
    asking,
    briefing,
    commands,
    policy,
    rules,
    scoreboard,
    wording,
)
from companion.games.space_race.settings import RaceSettings
from companion.games.space_race.setup import SETUP, SQUADS

GAME = Game(
    key="space-race",
    title="X-Wing Space Race",
    rules_version=1,
    seats=Seats("player", 2, 6, ("Gold", "Silver"), "Name them in player order."),
    settings=RaceSettings,
    setup=SETUP,
    squads=SQUADS,
    rematch_offer="Fly this course again?",
    start=rules.start,
    prompts=asking.prompts,
    commands=commands.commands,
    advance=rules.advance,
    board=scoreboard.board,
    outcome=scoreboard.outcome,
    say=wording.say,
    explain=briefing.explain,
    policy=policy.policy,
    figures=scoreboard.figures,
    statistics=scoreboard.STATISTICS,
    racing=Racing(
        RaceLength("laps", "lap"),
        4,
        lambda settings, players: (
            settings.crossings * 2 * players * settings.fleet_size(players) * 60
        ),
        "rounds",
        {"gates": "Flew through gates {} times.", "damage_dealt": "Dealt {} damage in all."},
    ),
    odds=lambda: import_module(f"{__package__}.odds").ODDS,
    simulation=lambda: import_module(f"{__package__}.simulation").SIMULATION,
)

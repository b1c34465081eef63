"""Puts the parts of BMX together as a `Game`."""

from importlib import import_module

from companion.api import Game, Racing, Seats
from companion.engine.racing import RaceLength
from companion.games.bmx import commands, prompts, stats
from companion.games.bmx.rules import core, outcome, riders
from companion.games.bmx.settings import MOST_BIKES, BmxSettings
from companion.games.bmx.setup import SETUP
from companion.games.bmx.text import scoreboard, wording

GAME = Game(
    key="bmx",
    title="Flamme Rouge BMX",
    rules_version=1,
    seats=Seats(
        noun="rider",
        least=0,
        most=MOST_BIKES,
        default_names=("Blue", "Green"),
        advice="People start ahead of bots, in this order. For a race of bots alone, type no.",
    ),
    settings=BmxSettings,
    setup=SETUP,
    rematch_offer="Ride again?",
    start=core.start,
    prompts=prompts.prompts,
    early_prompts=prompts.early_prompts,
    commands=commands.commands,
    advance=core.advance,
    board=scoreboard.board,
    outcome=outcome.outcome,
    say=wording.say,
    explain=wording.explain,
    bots=riders.bots,
    current_settings=lambda state: state.settings,
    figures=stats.figures,
    statistics=stats.STATISTICS,
    racing=Racing(
        length=RaceLength("laps", "lap"),
        lanes=MOST_BIKES,
        seconds=lambda settings, riders: (settings.distance / 3.3 + 0.5) * (riders * 12 + 15),
        duration="rounds",
        feats={"spaces": "Rode {} spaces in all."},
        party_settings={"bots": 0, "bot_names": [], "bots_only": False},
    ),
    simulation=lambda: import_module(f"{__package__}.analysis.simulation").SIMULATION,
    drawing=lambda: import_module(f"{__package__}.drawing.picture").DRAWING,
    offers=lambda: import_module(f"{__package__}.offers").OFFERS,
    house_rules=lambda: import_module(f"{__package__}.text.house_rules").HOUSE_RULES,
)

from importlib import import_module

from companion.engine.game import Game
from companion.engine.racing import RaceLength, Racing
from companion.engine.seats import Seats
from companion.games.bmx import asking, commands, field, rules, scoreboard, wording
from companion.games.bmx.settings import MOST_BIKES, BmxSettings
from companion.games.bmx.setup import SETUP

GAME = Game(
    key="bmx",
    title="Flamme Rouge BMX",
    rules_version=1,
    seats=Seats(
        "rider",
        0,
        MOST_BIKES,
        ("Blue", "Green"),
        "People start ahead of bots, in this order. For a race of bots alone, type no.",
    ),
    settings=BmxSettings,
    setup=SETUP,
    rematch_offer="Ride again?",
    start=rules.start,
    prompts=asking.prompts,
    early_prompts=asking.early_prompts,
    commands=commands.commands,
    advance=rules.advance,
    board=scoreboard.board,
    outcome=scoreboard.outcome,
    say=wording.say,
    explain=wording.explain,
    bots=field.bots,
    figures=scoreboard.figures,
    statistics=scoreboard.STATISTICS,
    racing=Racing(
        RaceLength("laps", "lap"),
        MOST_BIKES,
        lambda settings, riders: (settings.distance / 3.3 + 0.5) * (riders * 12 + 15),
        "rounds",
        {"spaces": "Rode {} spaces in all."},
        {"bots": 0, "bots_only": False},
    ),
    simulation=lambda: import_module(f"{__package__}.simulation").SIMULATION,
)

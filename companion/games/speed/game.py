from importlib import import_module

from companion.engine.game import Game
from companion.engine.moves import Command
from companion.engine.racing import RaceLength, Racing
from companion.engine.seats import Seats
from companion.games.speed import asking, rules, scoreboard, wording
from companion.games.speed.settings import MOST_CARS, SETUP, SpeedSettings
from companion.games.speed.state import Heat


def _bot_command(heat: Heat) -> Command | None:
    if not (heat.waiting and heat.car(heat.waiting[0]).is_bot):
        return None
    from companion.games.speed.chances import best_command

    return best_command(heat)


GAME = Game(
    key="speed",
    title="Speed Champions",
    rules_version=1,
    seats=Seats(
        "car",
        2,
        MOST_CARS,
        ("Red", "Blue"),
        "The first car starts in the inner lane.",
        "Type no to race a bot.",
    ),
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
    bots=rules.bots,
    bot_command=_bot_command,
    figures=scoreboard.figures,
    statistics=scoreboard.STATISTICS,
    racing=Racing(
        RaceLength("laps", "lap"),
        2,
        lambda settings, cars: (settings.goal / 7 + 0.5) * cars * 9,
        "turns",
        {"steps": "Drove {} steps in all.", "engine_blown": "Raced on with a blown engine."},
    ),
    odds=lambda: import_module(f"{__package__}.odds").ODDS,
    simulation=lambda: import_module(f"{__package__}.simulation").SIMULATION,
)

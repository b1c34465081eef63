"""How the computer plays, where it does more than throw the dice."""

from companion.api import Command, Move
from companion.games.speed.state import SpeedState

FINAL_STRETCH = 12
"""The final stretch begins when the leader has this many steps to go."""


def policy(race: SpeedState) -> Move | None:
    """Fire the nitro on the final stretch, where a blown engine costs least."""
    car = race.car(race.waiting[0])
    nearly_over = race.settings.goal - max(rival.steps for rival in race.cars) <= FINAL_STRETCH
    if nearly_over and car.nitro == "ready" and not race.roll_off_round:
        return Command("nitro", {"car": car.name})
    return None


def bot_command(race: SpeedState) -> Command | None:
    """The nitro command, if a bot is to throw and should fire now."""
    if not (race.waiting and race.car(race.waiting[0]).is_bot):
        return None
    # Imported here because it loads NumPy, which a race without bots does not need.
    from companion.games.speed.analysis.chances import best_command

    return best_command(race)

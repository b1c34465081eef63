"""How the computer plays, where it does more than throw the dice."""

from typing import TYPE_CHECKING, TypeVar

from companion.api import Command
from companion.games.speed.state import Car, SpeedState

if TYPE_CHECKING:
    from companion.games.speed.analysis.estimate import ByCarAndRace

TOO_NEAR_TO_PIT = 7
"""With these steps to go, one die is as quick as a pit stop and a throw of two."""
Number = TypeVar("Number", int, "ByCarAndRace")
"""The estimate follows the same policy, for many races at once."""


def final_stretch(dice: Number, nitros: Number) -> Number:
    """The leader's steps to go from which a car fires: about one move for each of its nitros.

    For the usual car that is 12 steps.
    """
    return (7 * (dice + 1) * nitros + 3) // 2


def policy(race: SpeedState) -> Command | None:
    """Fire on the final stretch, where a blown engine costs least. Pit while there is time."""
    car = race.car(race.waiting[0])
    if car.damaged and (pit := timely_pit_stop(race, car)):
        return pit
    if not car.nitros or race.goal - race.leaders_steps > final_stretch(car.dice, car.nitros):
        return None
    return Command("nitro", {"car": car.name}) if race.may_fire(car) else None


def timely_pit_stop(race: SpeedState, car: Car) -> Command | None:
    pays = car.dice > 1 and race.goal - car.steps > TOO_NEAR_TO_PIT
    return Command("pit", {"car": car.name}) if pays and race.may_pit(car) else None


def bot_command(race: SpeedState) -> Command | None:
    """A nitro or a pit stop, if it is a bot's turn and that is its best move."""
    if not (race.waiting and race.car(race.waiting[0]).is_bot):
        return None
    # Imported here because it loads NumPy, which a race without bots does not need.
    from companion.games.speed.analysis.chances import best_command

    return best_command(race)

"""Between a count of steps and a spot on a road that has no numbers."""

from companion.engine.moves import Arguments
from companion.games.speed.events import Spot
from companion.games.speed.state import Car, Heat


def spot_of(heat: Heat, car: Car) -> Spot:
    length = heat.settings.lap_length
    past = car.steps % length
    if car.steps >= heat.settings.distance:
        past = car.steps - heat.settings.distance
    elif past > length / 2:
        past -= length
    rivals = [rival for rival in heat.cars if rival.name != car.name]
    nearest = min(rivals, key=lambda rival: abs(car.steps - rival.steps))
    return Spot(past, nearest.name, car.steps - nearest.steps, length)


def steps_meant(heat: Heat, args: Arguments) -> int:
    """The steps that the arguments of `place` stand for.

    A spot on the table does not tell the lap, so it means the one nearest to the car.
    """
    now = heat.car(str(args["car"])).steps
    if "steps" in args:
        return int(args["steps"])
    if "by" in args:
        return now + int(args["by"])
    length = heat.settings.lap_length
    gap = int(args.get("gap", 0)) * (-1 if args["side"] in ("before", "behind") else 1)
    if "rival" in args:
        rival = heat.car(str(args["rival"])).steps
        lapped = abs(now - rival) // length
        spots = [rival + gap + lap * length for lap in range(-lapped, lapped + 1)]
    else:
        spots = [gap + lap * length for lap in range(heat.settings.laps + 1)]
    return min(spots, key=lambda steps: (steps < 0, abs(steps - now)))

"""Converts between a car's count of steps and a spot that can be seen on the table."""

from companion.engine.moves import Arguments
from companion.games.speed.events import CarSpot
from companion.games.speed.state import Car, SpeedState


def spot_of(race: SpeedState, car: Car) -> CarSpot:
    steps, length = car.steps, race.settings.lap_length
    distance, past = race.settings.laps * length, steps % length
    if steps >= distance:
        past = steps - distance
    elif 2 * past > length:
        past -= length
    nearest, lead = "", 0
    for rival in race.cars:
        is_nearer = not nearest or abs(steps - rival.steps) < abs(lead)
        if is_nearer and rival.name != car.name and not rival.retired:
            nearest, lead = rival.name, steps - rival.steps
    return CarSpot(past, nearest, lead, length)


def steps_meant(race: SpeedState, args: Arguments) -> int:
    """The steps that the arguments of `place` stand for.

    A spot on the table does not tell the lap, so it means the one nearest to the car.
    """
    now = race.car(str(args["car"])).steps
    if "steps" in args:
        return int(args["steps"])
    if "by" in args:
        return now + int(args["by"])
    length = race.settings.lap_length
    gap = int(args.get("gap", 0)) * (-1 if args["side"] in ("before", "behind") else 1)
    if "rival" in args:
        rival = race.car(str(args["rival"])).steps
        lapped = abs(now - rival) // length
        spots = [rival + gap + lap * length for lap in range(-lapped, lapped + 1)]
    else:
        spots = [gap + lap * length for lap in range(race.settings.laps + 1)]
    return min(spots, key=lambda steps: (steps < 0, abs(steps - now)))

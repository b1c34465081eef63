"""Bikes on the track: blocking (B8) and slipstream (B11)."""

from companion.games.bmx import events
from companion.games.bmx.events import BikeSpot
from companion.games.bmx.rules.speeds import bot_speed, speed_on_ground
from companion.games.bmx.state import Bike, BmxState


def spot_of(race: BmxState, name: str) -> BikeSpot:
    settings, bike = race.settings, race.bike(name)
    here = race.bikes_at(bike.position)
    return BikeSpot(
        settings.space_at(bike.position) or min(bike.position, 0),
        settings.lap_at(bike.position),
        max(bike.position - settings.distance, 0),
        tuple(other.name for other in here[: here.index(bike)]),
    )


def is_full(race: BmxState, position: int) -> bool:
    return sum(bike.position == position for bike in race.bikes) >= race.settings.lanes_at(position)


def ride(race: BmxState, name: str, faces: tuple[int, ...] = ()) -> tuple[BmxState, events.Moved]:
    """One bike's move: a bot's for its dice, or a person's for the chosen tokens."""
    settings, bike = race.settings, race.bike(name)
    ground = race.ground(bike)
    effort, discarded = sum(bike.chosen) or settings.empty_bag_speed, 0
    if bike.is_bot:
        effort, discarded = bot_speed(faces, bike.exhaustion)
    bonus = ground.effect.bonus if ground.effect else 0
    speed = speed_on_ground(settings, ground, effort)
    slowed_by = None
    if speed < effort + bonus:
        slowed_by = "puddle" if ground.puddle and speed == settings.puddle_cap else "ground"
    after = bike._replace(exhaustion=bike.exhaustion - discarded, chosen=(), last_speed=speed)
    race = race.with_bike(after)._replace(to_move=tuple(n for n in race.to_move if n != name))
    if settings.bots_only:
        race = race.with_arrival(name, bike.position + speed)
    else:
        race = _advance(race, name, speed)
    moved = race.bike(name).position - bike.position
    return race, events.Moved(
        name,
        faces,
        bike.chosen,
        ground.downhill,
        discarded,
        after.exhaustion,
        bonus,
        slowed_by,
        lost_in_puddle=speed_on_ground(settings, ground._replace(puddle=False), effort) - speed,
        blocked=moved < speed,
        moved=moved,
        spot=None if settings.bots_only else spot_of(race, name),
    )


def slipstream(race: BmxState, reach: int) -> tuple[BmxState, list[events.Slipstreamed]]:
    """Close each gap that slipstream reaches across, once, starting from the back."""
    before = race
    for front in sorted({bike.position for bike in race.bikes})[1:]:
        pack = _pack_behind(race, front)
        gap = front - pack[0].position - 1
        if 1 <= gap <= reach:
            for bike in pack:
                race = _advance(race, bike.name, gap)
    pulled = [bike for bike in race.ranking if bike.position > before.bike(bike.name).position]
    return race, [events.Slipstreamed(bike.name, spot_of(race, bike.name)) for bike in pulled]


def _pack_behind(race: BmxState, position: int) -> list[Bike]:
    pack: list[Bike] = []
    for bike in race.ranking:
        if bike.position < position and (not pack or bike.position >= pack[-1].position - 1):
            pack.append(bike)
    return pack


def _advance(race: BmxState, name: str, speed: int) -> BmxState:
    start = stop = race.bike(name).position
    for position in range(start + 1, start + speed + 1):
        if not is_full(race, position):
            stop = position
        elif race.settings.blocking == "no_passing":
            break
    return race.with_arrival(name, stop) if stop > start else race

"""The start of a race, and what each move does. B1 to B20 are rule numbers in the manual."""

from typing import cast

from companion.api import Answer, Command, Move
from companion.engine.game import Events
from companion.games.bmx import events
from companion.games.bmx.rules import adjustments, bots_only, riders, rounds
from companion.games.bmx.rules.movement import ride, spot_of
from companion.games.bmx.settings import BmxSettings
from companion.games.bmx.state import FULL_BAG, SLOTS, Bike, BmxState


def start(settings: BmxSettings, names: tuple[str, ...]) -> tuple[BmxState, Events]:
    riders.check_riders(settings, names)
    bots = tuple(Bike(name, is_bot=True) for name in riders.bots(settings, names))
    if settings.bots_only:
        race = BmxState(
            settings, names, bots, phase="move", to_move=tuple(bot.name for bot in bots)
        )
        return race, (events.RaceStarted(race.names, ()),)
    people = tuple(Bike(name, is_bot=False, speed_tokens=FULL_BAG) for name in names)
    race = BmxState(settings, names, people + bots)
    for name, position in zip(race.names, settings.start_positions, strict=False):
        race = race.with_arrival(name, position)
    started = events.RaceStarted(race.names, tuple(spot_of(race, name) for name in race.names))
    return rounds.carry_on(race)[0], (started,)


def advance(race: BmxState, move: Move) -> tuple[BmxState, Events]:
    race, happened = _command(race, move) if isinstance(move, Command) else _answer(race, move)
    if race.settings.bots_only:
        return race, happened
    race, followed = rounds.carry_on(race)
    return race, happened + followed


def _command(race: BmxState, command: Command) -> tuple[BmxState, Events]:
    match command.name:
        case "place":
            return adjustments.place(race, race.bike(str(command.args["bike"])), command.args)
        case "tokens":
            return adjustments.set_exhaustion(
                race, race.bike(str(command.args["bike"])), command.args
            )
        case "tired":
            return bots_only.tire(race, command.args)
        case "finish":
            return bots_only.finish(race, command.args)
    return bots_only.set_ground(race, command.name, command.args)


def _answer(race: BmxState, answer: Answer) -> tuple[BmxState, Events]:
    faces = cast(tuple[int, ...], answer.value)
    if race.settings.bots_only:
        return bots_only.throw(race, answer.who, faces)
    if race.phase == "choose":
        return _choose(race, race.bike(answer.who), answer)
    if race.phase == "move":
        race, moved = ride(race, answer.who, faces)
        return race, (moved,)
    reach = (
        answer.value if isinstance(answer.value, int) else race.settings.weather_faces[faces[0] - 1]
    )
    race, ending = rounds.end_round(race, reach)
    pulls = any(isinstance(event, events.Slipstreamed) for event in ending)
    return race, (events.WeatherKnown(reach, pulls), *ending)


def _choose(race: BmxState, bike: Bike, answer: Answer) -> tuple[BmxState, Events]:
    keys = cast(
        tuple[str, ...], answer.value if isinstance(answer.value, tuple) else (answer.value,)
    )
    if bike.hand:
        chosen = tuple(bike.hand[SLOTS.index(key)] for key in keys)
        return race.with_bike(bike._replace(chosen=chosen)), ()
    tokens = tuple(map(int, keys))
    if race.settings.bags == "computer":
        return race.with_bike(bike._replace(hand=tokens)), ()
    insisted = () if bike.holds(tokens) else (events.Insisted(bike.name),)
    return race.with_bike(bike._replace(chosen=tokens)), insisted

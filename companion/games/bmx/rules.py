"""The start, and what each answer and command does. docs/bmx.md numbers the rules."""

from typing import cast

from companion.engine.game import Events
from companion.engine.moves import Answer, Command, Move
from companion.games.bmx import by_hand, events, field, rounds, trackless
from companion.games.bmx.movement import ride, spot_of
from companion.games.bmx.settings import BmxSettings
from companion.games.bmx.state import FULL_BAG, SLOTS, Bike, Race


def start(settings: BmxSettings, names: tuple[str, ...]) -> tuple[Race, Events]:
    field.check_field(settings, names)
    bots = tuple(Bike(name, is_bot=True) for name in field.bots(settings, names))
    if settings.bots_only:
        race = Race(settings, names, bots, phase="move", to_move=tuple(bot.name for bot in bots))
        return race, (events.RaceStarted(race.names, ()),)
    people = tuple(Bike(name, is_bot=False, speed_tokens=FULL_BAG) for name in names)
    race = Race(settings, names, people + bots)
    for name, position in zip(race.names, settings.start_positions, strict=False):
        race = race.with_arrival(name, position)
    started = events.RaceStarted(race.names, tuple(spot_of(race, name) for name in race.names))
    return rounds.carry_on(race)[0], (started,)


def advance(race: Race, move: Move) -> tuple[Race, Events]:
    race, happened = _command(race, move) if isinstance(move, Command) else _answer(race, move)
    if race.settings.bots_only:
        return race, happened
    race, followed = rounds.carry_on(race)
    return race, happened + followed


def _command(race: Race, command: Command) -> tuple[Race, Events]:
    match command.name:
        case "place":
            return by_hand.place(race, race.bike(str(command.args["bike"])), command.args)
        case "tokens":
            return by_hand.set_exhaustion(race, race.bike(str(command.args["bike"])), command.args)
        case "tired":
            return trackless.tire(race, command.args)
        case "finish":
            return trackless.finish(race, command.args)
    return trackless.tell_ground(race, command.name, command.args)


def _answer(race: Race, answer: Answer) -> tuple[Race, Events]:
    faces = cast(tuple[int, ...], answer.value)
    if race.settings.bots_only:
        return trackless.throw(race, answer.who, faces)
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


def _choose(race: Race, bike: Bike, answer: Answer) -> tuple[Race, Events]:
    keys = cast(
        tuple[str, ...], answer.value if isinstance(answer.value, tuple) else (answer.value,)
    )
    if bike.hand:
        chosen = tuple(bike.hand[SLOTS.index(key)] for key in keys)
        return race.with_bike(bike._replace(chosen=chosen)), ()
    tokens = tuple(map(int, keys))
    if race.settings.bags == "computer":
        return race.with_bike(bike._replace(hand=tokens)), ()
    insisted = (events.Insisted(bike.name),) * (not bike.holds(tokens))
    return race.with_bike(bike._replace(chosen=tokens)), insisted

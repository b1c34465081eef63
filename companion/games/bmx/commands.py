"""The commands that the players may give at any time."""

from companion.api import CommandSpec, NumberArg, OptionArg
from companion.engine.commands import one_or_more
from companion.games.bmx.bot_names import EVERY_BOT
from companion.games.bmx.settings import FURTHEST_BACK
from companion.games.bmx.state import MOST_EXHAUSTION, BmxState


def commands(race: BmxState) -> tuple[CommandSpec, ...]:
    if race.phase == "over":
        return ()
    if not race.settings.bots_only:
        return _place(race), _tokens(race)
    return (
        _tired(race),
        _ground(race, "downhill", "is on the downhill board"),
        _ground(race, "puddle", "is in a puddle"),
        _tokens(race),
        _finish(race),
    )


def _place(race: BmxState) -> CommandSpec:
    settings, one = race.settings, race.names[0]
    bike, far = OptionArg("bike", race.names, numbered=True), settings.distance + 60
    return CommandSpec(
        "place",
        f"Say where a bike really stands: place {one} 12, 12 lap 2, +1 or -1. "
        f"On the line is 0, and behind it place {one} at -1.",
        forms=(
            (bike, "on", "at", "space", NumberArg("space", 0, far)),
            (bike, NumberArg("by", -far, far, signed=True)),
            (bike, OptionArg("at", ("at",)), NumberArg("space", FURTHEST_BACK, 0, signed=True)),
            (
                *(bike, "on", "space", NumberArg("space", 1, settings.lap_length)),
                *("in", OptionArg("in", ("lap",)), NumberArg("lap", 1, settings.laps)),
            ),
        ),
        example=f"place {one} 12 or place {one} +1",
    )


def _tokens(race: BmxState) -> CommandSpec:
    bike, one = OptionArg("bike", race.names, numbered=True), race.names[-1]
    return CommandSpec(
        "tokens",
        f"Say how many exhaustion tokens a bike really has: tokens {one} 2, +1 or -1.",
        forms=(
            (bike, NumberArg("count", 0, MOST_EXHAUSTION)),
            (bike, NumberArg("by", -MOST_EXHAUSTION, MOST_EXHAUSTION, signed=True)),
        ),
        example=f"tokens {one} 2",
    )


def _tired(race: BmxState) -> CommandSpec:
    names, only = race.names, race.names[0] if len(race.names) == 1 else None
    bike = OptionArg("bike", (*names, EVERY_BOT), default=only, numbered=True)
    return CommandSpec(
        "tired",
        "These bots have no bike directly ahead, and take an exhaustion token. Or tired all.",
        forms=tuple(one_or_more((), bike, len(names))),
        example=f"tired {' '.join(name.removesuffix(' bot').lower() for name in names[:2])}",
    )


def _ground(race: BmxState, name: str, meaning: str) -> CommandSpec:
    bike = OptionArg("bike", race.names, default=race.to_move[0], numbered=True)
    help_text = f"The bot on turn, or the one that you name, {meaning} for its next move."
    return CommandSpec(name, help_text, ((bike,),), name, declares=name == "downhill")


def _finish(race: BmxState) -> CommandSpec:
    everybody = race.people + race.names
    return CommandSpec(
        "finish",
        "The race is over. Name the winner, if you like.",
        forms=((OptionArg("winner", everybody),), ()),
        example=f"finish {everybody[0]}",
    )

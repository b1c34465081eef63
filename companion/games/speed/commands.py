"""The commands that the players may give at any time."""

from functools import lru_cache

from companion.api import CommandSpec, NumberArg, OptionArg
from companion.engine.commands import TextArg
from companion.games.speed.settings import MOST_LAPS, MOST_NITROS
from companion.games.speed.state import SpeedState

_LONGEST_OVERRUN = 26
"""The longest move, which is how far past the finish a car can be."""


def commands(race: SpeedState) -> tuple[CommandSpec, ...]:
    if not race.waiting:
        return ()
    thrower = race.car(race.waiting[0])
    forms = ((OptionArg("car", race.names, default=thrower.name, numbered=True),),)
    nitro = CommandSpec(
        "nitro",
        "Fire a nitro: one extra die in this throw. Or just throw the extra die.",
        forms,
        offered=race.may_fire(thrower),
        declares=True,
    )
    pit = CommandSpec(
        "pit",
        "With the house rule pit: stop in place of a throw, and have a blown engine repaired.",
        forms,
        offered=race.may_pit(thrower),
        replaces_throw=True,
    )
    place = _place(race.names, race.goal)._replace(offered=not race.roll_off_round)
    return nitro, pit, place, *_overrules(race.names)


@lru_cache(maxsize=16)
def _place(names: tuple[str, ...], goal: int) -> CommandSpec:
    far = goal + _LONGEST_OVERRUN
    car = OptionArg("car", names, numbered=True)
    rival = OptionArg("rival", names, numbered=True)
    gap = NumberArg("gap", 0, far)
    one, two = names[:2]
    return CommandSpec(
        "place",
        f"Say where a car really stands: place {one} 3 before the line, 3 past the line, "
        f"2 behind {two}, 2 ahead of {two}, +1, -1, or its steps in all.",
        forms=(
            (car, NumberArg("steps", 0, far)),
            (car, NumberArg("by", -far, far, signed=True)),
            (car, gap, OptionArg("side", ("before", "behind", "past", "after")), "the", "line"),
            (car, gap, "in", OptionArg("side", ("behind", "ahead", "front")), "of", rival),
            (car, OptionArg("side", ("level",)), "with", rival),
            (car, OptionArg("side", ("on",)), "the", "line"),
        ),
        example=f"place {one} 3 before the line, place {one} 2 behind {two} or place {one} +1",
    )


@lru_cache(maxsize=16)
def _overrules(names: tuple[str, ...]) -> tuple[CommandSpec, ...]:
    car, one = OptionArg("car", names, numbered=True), names[0]
    engine = (car, OptionArg("what", ("engine",)), OptionArg("engine", ("ok", "blown")))
    nitros = (car, OptionArg("what", ("nitros",)), NumberArg("nitros", 0, MOST_NITROS))
    examples = f"set {one} engine ok, set {one} engine blown or set {one} nitros 1"
    laps, rename = (NumberArg("laps", 1, MOST_LAPS),), (car, "to", TextArg("name"))
    specs = (
        CommandSpec("set", f"Overrule the referee: {examples}.", (engine, nitros), examples),
        CommandSpec(
            "retire", f"Take a car out of the race: retire {one}.", ((car,),), f"retire {one}"
        ),
        CommandSpec("laps", "Make this race longer or shorter: laps 3.", (laps,), "laps 3"),
        CommandSpec(
            "rename",
            f"Give a car a new name: rename {one} to Lightning.",
            (rename,),
            f"rename {one} to Lightning",
        ),
    )
    return tuple(spec._replace(overrules=True) for spec in specs)

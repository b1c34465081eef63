"""The commands that the players may give at any time."""

from companion.api import CommandSpec, NumberArg, OptionArg
from companion.games.speed.state import SpeedState


def commands(race: SpeedState) -> tuple[CommandSpec, ...]:
    if not race.waiting:
        return ()
    return _nitro(race), _place(race)


def _nitro(race: SpeedState) -> CommandSpec:
    thrower = race.car(race.waiting[0])
    return CommandSpec(
        "nitro",
        "One extra die in this throw, once a heat. Or just throw the extra die.",
        forms=((OptionArg("car", race.names, default=thrower.name, numbered=True),),),
        example="nitro",
        offered=thrower.nitro == "ready" and not race.roll_off_round,
        declares=True,
    )


def _place(race: SpeedState) -> CommandSpec:
    far = race.settings.goal + 18
    car = OptionArg("car", race.names, numbered=True)
    rival = OptionArg("rival", race.names, numbered=True)
    gap = NumberArg("gap", 0, far)
    one, two = race.names[:2]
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
        offered=not race.roll_off_round,
    )

"""What a heat asks of the table, and what the table may do out of turn."""

from companion.engine.commands import CommandSpec, NumberArg, OptionArg
from companion.engine.dice import Dice, dice_count
from companion.engine.prompts import Prompt
from companion.engine.text import short_line
from companion.games.speed.state import Heat


def prompts(heat: Heat) -> tuple[Prompt, ...]:
    return tuple(_throw_of(heat, name) for name in heat.waiting[:1])


def early_prompts(heat: Heat) -> tuple[Prompt, ...]:
    """Cars never block, so a throw made too early in its turn still counts the same."""
    return tuple(_throw_of(heat, name) for name in heat.waiting[1:])


def commands(heat: Heat) -> tuple[CommandSpec, ...]:
    if not heat.waiting:
        return ()
    return _nitro(heat), _place(heat)


def _throw_of(heat: Heat, name: str) -> Dice:
    car = heat.car(name)
    if heat.roll_off_round:
        topic, count, spare, purpose = f"roll-off {heat.roll_off_round}", 1, 0, " for the win"
        why_no_more = ""
    else:
        topic, purpose = f"turn {heat.turn}", " with nitro" if car.nitro == "lit" else ""
        count, spare = (
            car.plain_dice + (car.nitro == "lit"),
            int(car.nitro == "ready" and not car.is_bot),
        )
        why_no_more = ""
        if car.nitro == "used":
            engine = "a blown engine and " if car.damaged else ""
            why_no_more = f"{name} has {engine}no nitro left"
    address = f"{name} again! Throw" if name == heat.last_thrower else f"{name}, throw"
    return Dice(
        who=name,
        topic=topic,
        text=f"{address} {dice_count(count)}{purpose}",
        short=short_line(name, f": {dice_count(count)}"),
        count=count,
        max=count + spare,
        why_no_more=why_no_more,
        bot=car.is_bot,
    )


def _nitro(heat: Heat) -> CommandSpec:
    thrower = heat.car(heat.waiting[0])
    return CommandSpec(
        "nitro",
        "One extra die in this throw, once a heat. Or just throw the extra die.",
        forms=((OptionArg("car", heat.names, default=thrower.name, numbered=True),),),
        example="nitro",
        offered=thrower.nitro == "ready" and not heat.roll_off_round,
        declares=True,
    )


def _place(heat: Heat) -> CommandSpec:
    far = heat.settings.goal + 18
    car = OptionArg("car", heat.names, numbered=True)
    rival = OptionArg("rival", heat.names, numbered=True)
    gap = NumberArg("gap", 0, far)
    one, two = heat.names[:2]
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
        offered=not heat.roll_off_round,
    )

"""The throws that the players are asked for."""

from companion.api import Dice, Prompt, dice_count, short_line
from companion.games.speed.state import SpeedState


def prompts(race: SpeedState) -> tuple[Prompt, ...]:
    return tuple(_throw_of(race, name) for name in race.waiting[:1])


def early_prompts(race: SpeedState) -> tuple[Prompt, ...]:
    """Cars never block, so a throw made too early in its turn still counts the same."""
    return tuple(_throw_of(race, name) for name in race.waiting[1:])


def _throw_of(race: SpeedState, name: str) -> Dice:
    car = race.car(name)
    if race.roll_off_round:
        topic, count, spare, purpose = f"roll-off {race.roll_off_round}", 1, 0, " for the win"
        why_no_more = ""
    else:
        topic, purpose = f"turn {race.turn}", " with nitro" if car.nitro == "lit" else ""
        count = car.plain_dice + 1 if car.nitro == "lit" else car.plain_dice
        spare = 1 if car.nitro == "ready" and not car.is_bot else 0
        why_no_more = ""
        if car.nitro == "used":
            engine = "a blown engine and " if car.damaged else ""
            why_no_more = f"{name} has {engine}no nitro left"
    address = f"{name} again! Throw" if name == race.last_thrower else f"{name}, throw"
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

"""The throws that the players are asked for."""

from functools import lru_cache

from companion.api import Dice, Prompt
from companion.engine.dice import dice_count
from companion.engine.text import short_line
from companion.games.speed.state import SpeedState


def prompts(race: SpeedState) -> tuple[Prompt, ...]:
    return (_throw_of(race, race.waiting[0]),) if race.waiting else ()


def early_prompts(race: SpeedState) -> tuple[Prompt, ...]:
    """Cars never block, so a throw made too early in its turn still counts the same."""
    return tuple(_throw_of(race, name) for name in race.waiting[1:])


def _throw_of(race: SpeedState, name: str) -> Dice:
    car, is_again = race.car(name), name == race.last_thrower
    if race.roll_off_round:
        topic, text = f"roll-off {race.roll_off_round}", f"{_address(name, is_again)} 1 die"
        short = short_line(name, ": 1 die")
        return Dice(who=name, topic=topic, text=f"{text} for the win", short=short, bot=car.is_bot)
    may_pit = car.damaged and race.may_pit(car) and not car.is_bot
    engine = (car.plain_dice, car.damaged, may_pit)
    return _throw(name, race.turn, is_again, *engine, car.nitros, car.is_nitro_on, car.is_bot)


@lru_cache(maxsize=2048)  # The simulator asks for the same few throws again and again.
def _throw(
    name: str,
    turn: int,
    is_again: bool,
    plain_dice: int,
    is_damaged: bool,
    may_pit: bool,
    nitros: int,
    is_nitro_on: bool,
    is_bot: bool,
) -> Dice:
    count = plain_dice + 1 if is_nitro_on else plain_dice
    ending = " with nitro" if is_nitro_on else ", or pit" if may_pit else ""
    may_add_a_die = nitros and not (is_nitro_on or is_bot)
    engine = "a blown engine and " if is_damaged else ""
    return Dice(
        who=name,
        topic=f"turn {turn}",
        text=f"{_address(name, is_again)} {dice_count(count)}{ending}",
        short=short_line(name, f": {dice_count(count)}"),
        count=count,
        max=count + 1 if may_add_a_die else count,
        why_no_more="" if nitros or is_nitro_on else f"{name} has {engine}no nitro left",
        bot=is_bot,
    )


def _address(name: str, is_again: bool) -> str:
    return f"{name} again! Throw" if is_again else f"{name}, throw"

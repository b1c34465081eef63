"""The throws that the players are asked for."""

from functools import lru_cache
from typing import Any

from companion.api import Dice, Prompt
from companion.engine.dice import dice_count
from companion.games.speed.state import Car, SpeedState


def prompts(race: SpeedState) -> tuple[Prompt, ...]:
    return (_throw_of(race, race.waiting[0]),) if race.waiting else ()


def early_prompts(race: SpeedState) -> tuple[Prompt, ...]:
    """Cars never block, so a throw made too early in its turn still counts the same."""
    return tuple(_throw_of(race, name) for name in race.waiting[1:])


def _throw_of(race: SpeedState, name: str) -> Dice:
    car, is_again = race.car(name), name == race.last_thrower
    if race.roll_off_round:
        text = f"{_address(name, is_again)} 1 die for the win"
        return Dice(who=name, topic=f"roll-off {race.roll_off_round}", text=text, bot=car.is_bot)
    return _throw(car[2:], race.turn, is_again, race.settings.pit)


@lru_cache(maxsize=2048)  # The simulator asks for the same few throws again and again.
def _throw(equipment: tuple[Any, ...], turn: int, is_again: bool, has_pits: bool) -> Dice:
    """`equipment` is a car without its steps and its last move, which make no difference here."""
    car = Car(0, 0, *equipment)
    count = car.plain_dice + 1 if car.is_nitro_on else car.plain_dice
    may_pit = has_pits and car.damaged and not car.is_bot
    ending = " with nitro" if car.is_nitro_on else ", or pit" if may_pit else ""
    has_nitro = car.nitros or car.is_nitro_on
    engine = "a blown engine and " if car.damaged else ""
    return Dice(
        who=car.name,
        topic=f"turn {turn}",
        text=f"{_address(car.name, is_again)} {dice_count(count)}{ending}",
        count=count,
        max=count + 1 if car.has_nitro_ready and not car.is_bot else count,
        why_no_more="" if has_nitro else f"{car.name} has {engine}no nitro left",
        bot=car.is_bot,
    )


def _address(name: str, is_again: bool) -> str:
    return f"{name} again! Throw" if is_again else f"{name}, throw"

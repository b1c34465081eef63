"""The tokens, throws and weather that the players are asked for."""

from collections import Counter
from typing import Any

from companion.api import Choice, Dice, Draw, Pick, Prompt
from companion.engine.dice import dice_count
from companion.engine.prompts import SpecialDie
from companion.engine.text import counted, listed, short_line
from companion.games.bmx.bot_names import WEATHER
from companion.games.bmx.settings import FURTHEST_REACH
from companion.games.bmx.state import FULL_BAG, SLOTS, Bike, BmxState


def prompts(race: BmxState) -> tuple[Prompt, ...]:
    match race.phase:
        case "choose":
            return _choices(race)
        case "move":
            return (_throw(race, race.bike(race.to_move[0])),)
        case "weather":
            return (_weather(race),)
    return ()


def early_prompts(race: BmxState) -> tuple[Prompt, ...]:
    """In a bots-only race only the players know the order of moving, so any bot may throw."""
    names = race.to_move[1:] if race.settings.bots_only else ()
    return tuple(_throw(race, race.bike(name)) for name in names)


def _choices(race: BmxState) -> tuple[Prompt, ...]:
    waiting = race.to_choose
    if race.settings.bags == "real":
        return tuple(_real_choice(race, bike, waiting) for bike in waiting)
    draws = tuple(_draw(race, bike) for bike in waiting if not bike.hand)
    return draws or tuple(_hidden_choice(race, bike) for bike in waiting)


def _real_choice(race: BmxState, bike: Bike, waiting: list[Bike]) -> Prompt:
    draws, keeps = race.draws_and_keeps(bike)
    what = "which token do you play?"
    if keeps > 1:
        what = f"you are downhill: draw {draws}. Which {keeps} tokens do you play?"
    others = [other.name for other in waiting if other != bike]
    held = Counter(bike.bag) & Counter(dict.fromkeys(FULL_BAG, keeps))
    missing = Counter(dict.fromkeys(FULL_BAG, keeps)) - held
    return _one_or_more(
        race,
        bike,
        keeps,
        text=f"{bike.name}, {what}",
        typing_tip=f"(Then {listed(others)}, on the same line if you like)" if others else "",
        options=tuple(map(str, sorted(held.elements()))),
        doubtful=tuple(map(str, missing.elements())),
        doubt=f"{bike.name}'s bag should hold {' '.join(map(str, bike.bag))}, so it cannot give",
        leads_on=bool(others),
    )


def _hidden_choice(race: BmxState, bike: Bike) -> Prompt:
    keeps, slots = race.draws_and_keeps(bike)[1], SLOTS[: len(bike.hand)]
    hand = "   ".join(f"{slot} = {token}" for slot, token in zip(slots, bike.hand, strict=True))
    what = "choose a token" if keeps == 1 else f"you are downhill: choose {keeps} tokens"
    return _one_or_more(
        race,
        bike,
        keeps,
        text=f"{bike.name}, {what} in secret.",
        typing_tip="Look at your tokens while the others look away, "
        f"then type {'the letter' if keeps == 1 else f'the {keeps} letters'} that you play",
        options=tuple(slots),
        secret=True,
        private=f"{bike.name}'s tokens:   {hand}",
    )


def _one_or_more(race: BmxState, bike: Bike, keeps: int, **details: Any) -> Prompt:
    short = short_line(bike.name, f": {counted(keeps, 'token')}")
    details |= {"who": bike.name, "topic": f"round {race.round}", "short": short}
    return Pick(min=keeps, max=keeps, **details) if keeps > 1 else Choice(**details)


def _draw(race: BmxState, bike: Bike) -> Draw:
    count = race.draws_and_keeps(bike)[0]
    return Draw(
        who=bike.name,
        topic=f"round {race.round}, draw",
        text=f"{bike.name}, draw {counted(count, 'token')}",
        short=short_line(bike.name, f": draw {count}"),
        bag=tuple(map(str, bike.bag)),
        count=count,
        automatic=True,
        secret=True,
    )


def _throw(race: BmxState, bot: Bike) -> Dice:
    ground, trackless = race.ground(bot), race.settings.bots_only
    count = ground.bot_dice
    flat = f"{bot.name} is not downhill" + (
        " (if it is, report downhill first)" if trackless else ""
    )
    opens_round = trackless and race.round > 1 and race.to_move == race.names
    reminder = " (First: is any bot tired?)" if opens_round else ""
    downhill = ", downhill" if ground.downhill else ""
    return Dice(
        who=bot.name,
        topic=f"round {race.round}",
        text=f"Throw {dice_count(count)} for {bot.name}{downhill}{reminder}",
        short=short_line(bot.name, f": {dice_count(count)}"),
        count=count,
        max=count,
        why_no_more="" if ground.downhill else flat,
        # Without a track it waits, since the table may have something to tell first.
        **({} if trackless else _who_throws(race)),
    )


def _weather(race: BmxState) -> Prompt:
    settings = race.settings
    details: dict[str, Any] = {"who": WEATHER, "topic": f"round {race.round}, weather"}
    details |= {} if race.people else _who_throws(race)
    if settings.weather == "d6":
        return Dice(
            text="Throw 1 die for the weather", short="Weather: 1 die", count=1, max=1, **details
        )
    return SpecialDie(
        text="Throw the weather die. How far does slipstream reach: 0, 1 or 2?",
        short="Weather: 0-2?",
        min=0,
        max=FURTHEST_REACH,
        faces=settings.weather_faces,
        **details,
    )


def _who_throws(race: BmxState) -> dict[str, Any]:
    dice = race.settings.bot_dice
    return {"bot": dice == "auto", "automatic": dice == "computer"}

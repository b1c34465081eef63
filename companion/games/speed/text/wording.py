"""Events and rules in words that a child can follow."""

from collections.abc import Callable, Iterator

from companion.api import Event
from companion.engine.dice import dice_count
from companion.engine.events import EventText
from companion.engine.per_player import PerPlayer
from companion.engine.text import counted, listed, short_line
from companion.games.speed import events
from companion.games.speed.events import CarSpot
from companion.games.speed.settings import USUAL_DICE, USUAL_NITROS, SpeedSettings

_USUAL_RULES = (PerPlayer(USUAL_DICE), PerPlayer(USUAL_NITROS), PerPlayer(0), False)


def where(spot: CarSpot) -> str:
    return f"{_from_line(spot)}, {_from_nearest(spot)}" if spot.nearest else _from_line(spot)


def say(event: Event) -> EventText:
    match event:
        case events.HeatStarted(cars):
            return EventText(f"Put the cars on the line, {cars[0]} on the inside.", "To the line!")
        case events.Moved(car, _, moved):
            return EventText(
                f"{car}: move {moved}.", f"Move {moved}", headline=True, figure=moved, caption=car
            )
        case events.EngineBlown(car, _, again):
            text = "Engine blown again!" if again else "Engine blown!"
            return EventText(
                text, "Engine blown!", headline=True, tone="bad", news_for=(car,), cue="harm"
            )
        case events.NitroFired(car):
            return EventText(f"{car} fires the nitro!", "Nitro!", tone="good", cue="boost")
        case events.Stopped(_, _, spot):
            return EventText(f"Now {where(spot)}.", _from_line(spot).replace(" the", ""))
        case events.Placed(car, _, lap, spot):
            return EventText(
                f"{car} stands {where(spot)}, in lap {lap}.", short_line(car, " placed")
            )
        case events.LapStarted(car, lap, laps) if lap == laps:
            return EventText(f"Last lap for {car}!", "Last lap!", tone="good", news_for=(car,))
        case events.LapStarted(car, lap, laps):
            return EventText(f"{car} starts lap {lap} of {laps}.", f"Lap {lap} of {laps}")
        case events.Crossed(car, waiting):
            rest = f" {listed(waiting)} can still throw." if waiting else ""
            return EventText(f"{car} is at the finish!{rest}", "Finished!", tone="good")
        case events.Tied(cars):
            return EventText(
                f"A tie: {listed(cars)} roll off!", "Roll-off!", headline=True, news_for=cars
            )
        case events.RolledOff(car, face):
            return EventText(
                f"{car} rolls {face}.", f"Rolls {face}", headline=True, figure=face, caption=car
            )
        case events.Won(car):
            return EventText(
                f"{car} wins!", short_line(car, " wins!"), headline=True, tone="good", cue="win"
            )
    return _say_house_rule(event)


def _say_house_rule(event: Event) -> EventText:
    match event:
        case events.HeadStart(car, steps, lap_length):
            text = f"Then give {car} a head start: move it {_laps_and_steps(steps, lap_length)}."
            return EventText(text, short_line(car, f" +{steps}"), own_line=True)
        case events.Equipped(cars, dice, nitros):
            has = f"{listed(cars)} {'has' if len(cars) == 1 else 'have'}"
            text = f"{has} {dice_count(dice)} and {_nitros(nitros)}."
            return EventText(text, "House rules", own_line=True)
        case events.PitsOpen():
            return EventText("A pit stop repairs a blown engine.", "Pits are open", own_line=True)
        case events.Pitted(car):
            text = f"{car} makes a pit stop. Engine repaired!"
            return EventText(text, "Pit stop!", headline=True, tone="good", cue="boost")
        case events.EngineSet(car, blown):
            state = "blown" if blown else "sound"
            return EventText(f"{car}'s engine is now {state}.", f"Engine {state}")
        case events.NitrosSet(car, nitros):
            return EventText(f"{car} now has {_nitros(nitros)}.", _nitros(nitros).capitalize())
        case events.LapsSet(laps):
            return EventText(f"The race now has {counted(laps, 'lap')}.", counted(laps, "lap"))
        case events.Retired(car):
            return EventText(f"{car} retires. Take it off the road.", short_line(car, " is out"))
        case events.Renamed(car, name):
            return EventText(f"{car} is now called {name}.", short_line(name, "!"))
    raise TypeError(f"Speed Champions has no words for {event!r}")


def distance(settings: SpeedSettings) -> str:
    return f"{counted(settings.laps, 'lap')} of {counted(settings.lap_length, 'step')}"


def course(settings: SpeedSettings) -> str:
    """Records are kept for each course, so a race under house rules is another course."""
    return f"{distance(settings)}{', house rules' if has_house_rules(settings) else ''}"


def has_house_rules(settings: SpeedSettings) -> bool:
    own = (settings.dice, settings.nitros, settings.head_start, settings.pit)
    return own != _USUAL_RULES


def explain(settings: SpeedSettings) -> tuple[str, ...]:
    order = {
        "leader": "The leader goes first in each turn, or the inner car if they are level. "
        "So a car may throw twice running.",
        "fixed": "The cars always throw in lane order, the inner car first.",
    }
    tie = {
        "first": "the car that moved first wins",
        "roll-off": "those cars throw one die each until one is highest",
    }
    return (
        f"The race is {distance(settings)}. One white dash is one step.",
        "In every turn each car throws two dice and moves their sum.",
        order[settings.order],
        "Two sixes blow the engine: move half the sum, rounded up, "
        "and throw only one die for the rest of the heat.",
        "Each car has one nitro: one extra die in one throw. Two sixes still blow the engine.",
        f"The first car to {settings.finish} the finish line wins, "
        "but everybody throws in that turn.",
        "If several finish in one turn, the longest move wins. "
        f"If those are equal, {tie[settings.tie]}.",
        *_house_rules(settings),
    )


def _house_rules(settings: SpeedSettings) -> Iterator[str]:
    if settings.dice != PerPlayer(USUAL_DICE):
        dice = _for_each(settings.dice, dice_count)
        yield f"Our house rule: a sound engine throws {dice}. A blown one still throws one die."
    if settings.nitros != PerPlayer(USUAL_NITROS):
        nitros = _for_each(settings.nitros, _nitros)
        yield f"Our house rule: a heat has {nitros}. A car can fire one in each turn."
    if settings.head_start != PerPlayer(0):
        steps = _for_each(settings.head_start, lambda steps: counted(steps, "step"))
        yield f"Our house rule: the head start is {steps}."
    if settings.pit:
        yield (
            "Our house rule: a car with a blown engine may pit in place of a throw. "
            "It stays where it is, and its engine is repaired."
        )


def _for_each(numbers: PerPlayer, in_words: Callable[[int], str]) -> str:
    if numbers.in_order:
        return listed(f"{in_words(n)} in lane {lane}" for lane, n in enumerate(numbers.in_order, 1))
    own = [f"{in_words(number)} for {name}" for name, number in numbers.by_name]
    return listed([*own, f"{in_words(numbers.usual)} for {'any other' if own else 'each'} car"])


def _nitros(count: int) -> str:
    return counted(count, "nitro") if count else "no nitro"


def _laps_and_steps(steps: int, lap_length: int) -> str:
    laps, rest = divmod(steps, lap_length)
    parts = [counted(laps, "lap")] if laps else []
    return listed([*parts, counted(rest, "step")] if rest else parts)


def _from_line(spot: CarSpot) -> str:
    if spot.from_line == 0:
        return "on the line"
    return f"{abs(spot.from_line)} {'past' if spot.from_line > 0 else 'before'} the line"


def _from_nearest(spot: CarSpot) -> str:
    if spot.lead == 0:
        return f"level with {spot.nearest}"
    laps, steps = divmod(abs(spot.lead), spot.lap_length)
    gap = ([counted(laps, "lap")] if laps else []) + ([str(steps)] if steps else [])
    return f"{listed(gap)} {'ahead of' if spot.lead > 0 else 'behind'} {spot.nearest}"

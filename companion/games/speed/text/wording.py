"""Events and rules in words that a child can follow."""

from companion.api import Event, EventText, counted, listed, short_line
from companion.games.speed import events
from companion.games.speed.events import CarSpot
from companion.games.speed.settings import SpeedSettings


def where(spot: CarSpot) -> str:
    return f"{_from_line(spot)}, {_from_nearest(spot)}"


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
    raise TypeError(f"Speed Champions has no words for {event!r}")


def distance(settings: SpeedSettings) -> str:
    return f"{counted(settings.laps, 'lap')} of {counted(settings.lap_length, 'step')}"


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
    )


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

"""The commands, for people who do not type. A car is placed by moving it in the picture."""

from collections.abc import Iterator

from companion.api import Command
from companion.engine.commands import TextArg
from companion.engine.offers import Offer, Offers, Option, OptionGroup
from companion.games.speed.settings import MOST_LAPS, MOST_NITROS
from companion.games.speed.state import Car, SpeedState


def _commands(race: SpeedState) -> tuple[Offer, ...]:
    if not race.waiting:
        return ()
    offers = [
        offer for car in race.racing for offer in (*_moves(race, car), *_overrules(race, car))
    ]
    return tuple(offers) if race.roll_off_round else (*offers, _laps(race))


def _moves(race: SpeedState, car: Car) -> Iterator[Offer]:
    if car.is_bot or car.name not in race.waiting:
        return
    name, own = car.name, {"car": car.name}
    if race.may_fire(car):
        left = "It is the only one left." if car.nitros == 1 else f"There are {car.nitros} left."
        question = f"Fire {name}'s nitro? It adds a die to this throw. {left}"
        yield Offer("Nitro", Command("nitro", own), about=name, symbol="nitro", question=question)
    if race.may_pit(car):
        question = f"Make a pit stop? {name} misses this throw, and its engine is repaired."
        yield Offer("Pit stop", Command("pit", own), about=name, symbol="pit", question=question)


def _overrules(race: SpeedState, car: Car) -> Iterator[Offer]:
    name, own = car.name, {"car": car.name}
    yield Offer("New name", Command("rename", own), (TextArg("name"),), name, is_rare=True)
    if race.roll_off_round:
        return
    verb, engine = ("Repair", "ok") if car.damaged else ("Blow", "blown")
    command = Command("set", own | {"what": "engine", "engine": engine})
    question = f"{verb} {name}'s engine now? That overrules the referee."
    yield Offer(f"{verb} the engine", command, about=name, is_rare=True, question=question)
    counts = _numbers("How many are left?", "nitros", range(MOST_NITROS + 1), car.nitros)
    yield Offer("Set nitros", Command("set", own | {"what": "nitros"}), counts, name, is_rare=True)
    if not race.has_crossed(car):
        question = f"Take {name} out of this race?"
        yield Offer("Retire", Command("retire", own), about=name, is_rare=True, question=question)


def _laps(race: SpeedState) -> Offer:
    now, least = race.settings.laps, race.settings.lap_at(race.leaders_steps)
    near = range(max(least, now - 3), min(now + 4, MOST_LAPS) + 1)
    laps = _numbers(f"How many laps, in place of {now}?", "laps", near, now)
    return Offer("Change the laps", Command("laps", {}), laps, symbol="flag")


def _numbers(question: str, key: str, numbers: range, now: int) -> tuple[OptionGroup]:
    return (OptionGroup(question, tuple(Option(str(n), {key: n}) for n in numbers if n != now)),)


OFFERS = Offers(_commands)

"""Each car's chance at any moment of a race, and the best use of nitros and pit stops."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import Literal, NamedTuple

from companion.api import Command, Illegal
from companion.engine.odds import Chances
from companion.games.speed.analysis import estimate, solver
from companion.games.speed.analysis.solver import NEGLIGIBLE, Duel, Equipment, Values
from companion.games.speed.policy import policy
from companion.games.speed.rules.turns import ranking
from companion.games.speed.settings import MOST_NITROS
from companion.games.speed.state import Car, SpeedState

LONGEST_SOLVED = 600
"""The most steps for which the whole solution is kept in memory, for cars with one nitro."""
_LARGEST_TABLE = 16 * LONGEST_SOLVED**2
"""In values. They take 46 MB."""
LONGEST_ESTIMATED = 200
"""The most steps for which chances are estimated during a race."""
LIVE_RACES = 1000
"""How many races are simulated for one estimate during a race."""

Option = Literal["throw", "nitro", "pit"]
"""What a car can do in its turn. A plain throw is with any nitro that is on already."""


class _CarProgress(NamedTuple):
    """How far a car is from the finish, and what else the solver needs to know of it."""

    to_go: int
    is_blown: bool
    nitros: int
    last_move: int


def is_solved(race: SpeedState) -> bool:
    if len(race.order) != 2 or race.goal > LONGEST_SOLVED:
        return False
    return duel_of(race).table_size(race.goal) <= _LARGEST_TABLE


def options_of(race: SpeedState, car: Car) -> list[Option]:
    options: list[Option] = ["throw"]
    if race.may_fire(car):
        options.append("nitro")
    if race.may_pit(car):
        options.append("pit")
    return options


def chances(race: SpeedState, chosen: Option | None = None) -> Chances:
    """Each car's chance to win, if the next car does what is `chosen`, or else whatever is best."""
    nobody = dict.fromkeys(race.names, 0.0)
    if not race.waiting:
        return Chances(nobody | {ranking(race)[0].name: 1.0}, is_exact=True)
    if race.roll_off_round:
        return Chances(_roll_off(race), is_exact=True)
    if is_solved(race):
        inner, outer = race.racing
        value = _TwoCars(race).value(chosen)
        return Chances(nobody | {inner.name: value, outer.name: 1 - value}, is_exact=True)
    if race.goal > LONGEST_ESTIMATED:
        raise Illegal(
            f"This heat is too long for odds at the table: they reach {LONGEST_SOLVED} steps "
            f"for two cars with a nitro each, and at least {LONGEST_ESTIMATED} for any field.",
            "too_long_for_odds",
        )
    return Chances(nobody | estimate.shares(race, LIVE_RACES, chosen), is_exact=False)


def best_option(chance_with: dict[Option, float]) -> Option:
    """A plain throw, unless something else is really better."""
    best = max(chance_with, key=chance_with.__getitem__)
    return best if chance_with[best] > chance_with["throw"] + NEGLIGIBLE else "throw"


def best_command(race: SpeedState) -> Command | None:
    """A nitro or a pit stop, if that is best now. A race that is not solved follows the policy."""
    name = race.waiting[0]
    if (options := options_of(race, race.car(name))) == ["throw"]:
        return None
    if not is_solved(race):
        return policy(race)
    best = best_option({option: chances(race, option).to_win[name] for option in options})
    return None if best == "throw" else Command(best, {"car": name})


def duel_of(race: SpeedState) -> Duel:
    """For a race of two cars. It stays the same as their nitros are used up."""
    inner, outer = (
        Equipment(car.dice, min(car.nitros + car.nitros_fired, MOST_NITROS)) for car in race.racing
    )
    settings = race.settings
    tie_to_first = 1.0 if settings.tie == "first" else 0.5
    return Duel(inner, outer, settings.pit, settings.order == "leader", tie_to_first)


@lru_cache(maxsize=3)  # Several tables may each have their own rules.
def _solution(duel: Duel, steps: int) -> list[Values]:
    return [row.values for row in solver.rows(duel, steps)]


class _TwoCars:
    """Works out the inner car's exact chance in the middle of a turn.

    It tries all that can still happen in this turn, and looks up the rest in the solver's table.
    """

    def __init__(self, race: SpeedState) -> None:
        self._race, self._cars, duel = race, race.racing, duel_of(race)
        self._table = _solution(duel, race.goal)
        is_inner_first = race.order[0] == self._cars[0].name
        self._tie = duel.tie_to_first if is_inner_first else 1 - duel.tie_to_first

    def value(self, chosen: Option | None) -> float:
        race = self._race
        lanes = [self._cars.index(race.car(name)) for name in race.waiting]
        inner, outer = (
            _CarProgress(race.goal - car.steps, car.damaged, car.nitros, car.last_move)
            for car in self._cars
        )
        return self._turn(lanes, inner, outer, chosen)

    def _turn(
        self,
        lanes: Sequence[int],
        inner: _CarProgress,
        outer: _CarProgress,
        chosen: Option | None = None,
    ) -> float:
        lane, rest = lanes[0], lanes[1:]
        own, car = (outer if lane else inner), self._cars[lane]
        values = []
        for option in [chosen] if chosen else options_of(self._race, car):
            value = 0.0
            for after, chance in _outcomes(car, own, option):
                pair = (inner, after) if lane else (after, outer)
                value += chance * (self._turn(rest, *pair) if rest else self._after(*pair))
            values.append(value)
        return min(values) if lane else max(values)

    def _after(self, inner: _CarProgress, outer: _CarProgress) -> float:
        if inner.to_go > 0 and outer.to_go > 0:
            return self._table[inner.to_go - 1].item(
                int(inner.is_blown),
                inner.nitros,
                int(outer.is_blown),
                outer.nitros,
                outer.to_go - 1,
            )
        own, other = (car.last_move if car.to_go <= 0 else 0 for car in (inner, outer))
        return self._tie if own == other else float(own > other)


@lru_cache(maxsize=16)
def _outcomes(car: Car, now: _CarProgress, option: Option) -> list[tuple[_CarProgress, float]]:
    if option == "pit":
        return [(now._replace(is_blown=False, last_move=0), 1.0)]
    fires = option == "nitro"
    return [
        (_CarProgress(now.to_go - move, now.is_blown or blows, now.nitros - fires, move), chance)
        for move, blows, chance in solver.throws(car.plain_dice + (fires or car.is_nitro_on))
    ]


def _roll_off(race: SpeedState) -> dict[str, float]:
    """The chances in a roll-off. The highest die wins, and those who share it throw again."""
    thrown = {c.name: c.roll_off[-1] for c in race.cars if len(c.roll_off) == race.roll_off_round}
    best, waiting = max(thrown.values(), default=0), len(race.waiting)
    leaders = [name for name, face in thrown.items() if face == best]
    # The chance that none of the others is higher and `level` of them match, shared out.
    each_leader = sum(
        comb(waiting, level) * (best - 1) ** (waiting - level) / 6**waiting / (len(leaders) + level)
        for level in range(waiting + 1 if leaders else 0)
    )
    each_waiting = (1 - each_leader * len(leaders)) / waiting
    return (
        dict.fromkeys(race.names, 0.0)
        | dict.fromkeys(race.waiting, each_waiting)
        | dict.fromkeys(leaders, each_leader)
    )

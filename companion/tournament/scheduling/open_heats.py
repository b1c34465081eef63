"""The heats that are still to be run, while arrivals and drop-outs are worked into them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nsmallest
from itertools import combinations

from companion.tournament.changes import Heat, Planned
from companion.tournament.scheduling.quality import Lanes
from companion.tournament.state import Tournament


class OpenHeats:
    """Keeps count of everybody's races, lanes and rivals, and of which heats have been changed."""

    def __init__(self, tournament: Tournament) -> None:
        self.racers: dict[int, Lanes] = {}
        """By heat number and lane, in the order of the schedule. Withdrawn racers are included."""
        self.guests: dict[int, Lanes] = {}
        self.run: list[Lanes] = []
        """The heats that have been begun."""
        self.races = Counter[int]()
        """Each racer's, both run and still to come."""
        self.changed: set[int] = set()
        self._cancelled: list[int] = []
        self._turns = Counter[tuple[int, int]]()
        self._met = Counter[tuple[int, int]]()
        self._numbers = tournament.free_numbers()
        for lineup in tournament.stage(final=False):
            heat = lineup.heat
            lanes = lineup.racers if lineup.run else tuple(s for s in heat.slots if type(s) is int)
            self._count(lanes, heat.guests, 1)
            if lineup.run:
                self.run.append(lanes)
            else:
                self.racers[heat.number], self.guests[heat.number] = lanes, heat.guests

    def times_met(self, racer: int, others: Iterable[int]) -> int:
        return sum(self._met.get((min(racer, one), max(racer, one)), 0) for one in others)

    def change(self, number: int, racers: Sequence[int], guests: Lanes = ()) -> None:
        self._count(self.racers.get(number, ()), self.guests.get(number, ()), -1)
        self.racers[number], self.guests[number] = tuple(racers), guests
        self._count(racers, guests, 1)
        self.changed.add(number)

    def append(self, racers: Sequence[int], guests: Lanes = ()) -> int:
        """Add a heat at the end, and return its number."""
        self.change(number := next(self._numbers), racers, guests)
        return number

    def with_guests(self, number: int, racer: int, active: Sequence[int], lanes: int) -> None:
        """Give a racer who is alone their least used lane, and guests in the lanes before it."""
        self.change(number, ())
        beside = {one for near in (number - 1, number + 1) for one in self.racers.get(near, ())}
        lane = min(range(min(lanes, len(active))), key=lambda lane: self._turns[lane, racer])
        others = (one for one in active if one != racer)
        guests = nsmallest(
            max(lane, 1), others, key=lambda one: (one in beside, self.times_met(one, [racer]))
        )
        self.change(number, [*guests[:lane], racer, *guests[lane:]], tuple(guests))

    def cancel(self, number: int) -> None:
        self._count(self.racers.pop(number), self.guests.pop(number), -1)
        self.changed.discard(number)
        self._cancelled.append(number)

    def even_lanes(self) -> None:
        """Within the heats that change anyway, swap two racers wherever that is fairer."""
        is_better = True
        while is_better:
            is_better = False
            for number in sorted(self.changed):
                for pair in combinations(range(len(self.racers[number])), 2):
                    is_better |= self._swap_if_fairer(number, *pair)

    def planned(self) -> Planned:
        heats = (Heat(n, self.racers[n], guests=self.guests[n]) for n in sorted(self.changed))
        return Planned(tuple(heats), cancelled=tuple(sorted(self._cancelled)))

    def _swap_if_fairer(self, number: int, one: int, other: int) -> bool:
        lanes, guests, turns = list(self.racers[number]), self.guests[number], self._turns
        moves = ((lanes[one], one, other), (lanes[other], other, one))
        gain = sum(turns[old, r] - turns[new, r] - 1 for r, old, new in moves if r not in guests)
        if gain > 0:
            lanes[one], lanes[other] = lanes[other], lanes[one]
            self.change(number, lanes, guests)
        return gain > 0

    def _count(self, racers: Sequence[int], guests: Lanes, step: int) -> None:
        for lane, racer in enumerate(racers):
            if racer not in guests:
                self.races[racer] += step
                self._turns[lane, racer] += step
        for pair in combinations(sorted(racers), 2):
            self._met[pair] += step

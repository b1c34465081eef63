"""Gives late arrivals their races in the lanes format, by changing as few heats as possible.

For one turn in every lane, the newcomer takes over a lane in some heats, one heat fewer than there
are lanes. Those who make way keep their lanes, and meet the newcomer in a new heat at the end.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.tournament.scheduling.open_heats import OpenHeats

_NEARBY = 12
"""How many heats are compared on each side of the one where a race would best fall."""


class Arrivals:
    """Works one late arrival after another into the open heats."""

    def __init__(
        self, heats: OpenHeats, lanes: int, called: Sequence[int], due_soon: Sequence[int]
    ) -> None:
        """The `called` heats are never changed, and those `due_soon` only if no other will do."""
        self._heats = heats
        self._lanes = lanes
        kept = {*called, *due_soon}
        self._later = [number for number in heats.racers if number not in kept]
        self._soon = [number for number in reversed(due_soon) if number in heats.racers]
        self._with_room = [number for number in self._later + self._soon if self._has_room(number)]
        self._moved = Counter[int]()
        """How often each racer has had to make way."""

    def add(self, racer: int, races: int, *, fits_in_every_heat: bool) -> None:
        """The racer may be left with fewer than `races`, if too few heats can be changed."""
        free = [number for number in self._with_room if racer not in self._heats.racers[number]]
        if self._later and not fits_in_every_heat:
            free = [number for number in free if number not in self._soon]
        # Races beyond whole turns in every lane go into heats with a free lane. If just one of
        # them found none, its heat would need a guest. So two are left, and share a new heat.
        odd = races if fits_in_every_heat else races % self._lanes
        taken = min(len(free), odd)
        if taken and odd - taken == 1 and not fits_in_every_heat:
            taken -= 1
        for _ in range(taken):
            self._take_free_lane(racer, free)
        left = races - taken
        sizes = [self._lanes] * (left // self._lanes) + [left % self._lanes]
        if sizes[-2:] == [self._lanes, 1] and self._lanes > 2:
            sizes[-2:] = [self._lanes - 1, 2]
        turn = 0
        for size in sizes:
            made_way: list[int] = []
            for lane in range(size - 1):
                # Spread over the evening, starting soon, so that the newcomer neither waits long
                # nor races twice in a row.
                at = turn * len(self._later) // left
                made_way += self._take_over(racer, lane, made_way, at)
                turn += 1
            if made_way:
                self._later.append(number := self._heats.append([*made_way, racer]))
                self._with_room += [number] if self._has_room(number) else []

    def _has_room(self, number: int) -> bool:
        return len(self._heats.racers[number]) - len(self._heats.guests[number]) < self._lanes

    def _take_free_lane(self, racer: int, free: list[int]) -> None:
        """In one of the `free` heats. It may be the lane of somebody who would race for fun."""
        heats = self._heats
        number = min(free, key=lambda n: (n in self._soon, heats.times_met(racer, heats.racers[n])))
        free.remove(number)
        staying = [one for one in heats.racers[number] if one not in heats.guests[number]]
        heats.change(number, [*staying, racer])
        if not self._has_room(number):
            self._with_room.remove(number)

    def _take_over(self, racer: int, lane: int, made_way: list[int], at: int) -> list[int]:
        """Put the racer into somebody's place. The list has who made way, or is empty."""
        nearby = range(max(at - _NEARBY, 0), min(at + _NEARBY, len(self._later)))
        for numbers, indexes in (
            (self._later, nearby),
            (self._later, range(len(self._later))),
            (self._soon, range(len(self._soon))),
        ):
            if best := min(self._places(racer, lane, made_way, numbers, indexes, at), default=None):
                *_, number, taken = best
                racers = list(self._heats.racers[number])
                other, racers[taken] = racers[taken], racer
                self._heats.change(number, racers, self._heats.guests[number])
                self._moved[other] += 1
                return [other]
        return []

    def _places(
        self,
        racer: int,
        wanted_lane: int,
        made_way: list[int],
        numbers: Sequence[int],
        indexes: Iterable[int],
        at: int,
    ) -> Iterable[tuple[int, ...]]:
        """The places that could be taken over: what speaks against each, its heat and its lane."""
        heats = self._heats
        last = heats.racers[self._later[-1]] if self._later else ()
        for index in indexes:
            number = numbers[index]
            if racer in (racers := heats.racers[number]):
                continue
            beside = numbers[max(index - 1, 0) : index + 2]
            in_a_row = sum(racer in heats.racers[one] for one in beside)
            for lane, other in enumerate(racers):
                if other not in made_way and other not in heats.guests[number]:
                    met = heats.times_met(racer, racers) + heats.times_met(other, made_way)
                    tiring = in_a_row + (other in last) + self._moved[other]
                    yield lane != wanted_lane, met, tiring, abs(index - at), number, lane

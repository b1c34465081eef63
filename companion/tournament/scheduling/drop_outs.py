"""Closes the gaps that drop-outs leave in the lanes format. No heat but theirs is changed.

Where it can be done, one of their heats is cancelled, and its racers fill the gaps in the others,
each in the lane that they had.
"""

from collections.abc import Sequence

from companion.tournament.scheduling.open_heats import OpenHeats

_TURNS_AT_A_TIME = 4
"""Heats are compared in batches, of this many times the number of lanes."""

_Gaps = dict[int, list[int | None]]
"""Heats by their numbers, with None in each lane that is empty."""


def close_gaps(heats: OpenHeats, active: Sequence[int], lanes: int) -> None:
    present, gaps = set(active), _Gaps()
    for number, racers in list(heats.racers.items()):
        if not present.issuperset(racers):
            staying = present.intersection(racers).difference(heats.guests[number])
            gaps[number] = [racer if racer in staying else None for racer in racers]
            gaps[number] += [None] * (lanes - len(racers))
    numbers, size = list(gaps), _TURNS_AT_A_TIME * lanes
    for first in range(0, len(numbers), size):
        batch = {number: gaps[number] for number in numbers[first : first + size]}
        while smaller := _with_one_heat_less(heats, batch):
            batch = smaller
        for number in numbers[first : first + size]:
            left = _closed_up(batch.get(number, []))
            if left[1:]:
                heats.change(number, left)
            elif left and active[1:]:
                heats.with_guests(number, left[0], active, lanes)
            else:
                heats.cancel(number)


def _with_one_heat_less(heats: OpenHeats, gaps: _Gaps) -> _Gaps | None:
    """None if no heat's racers all find a place in the others."""
    ways = []
    for index, (number, lanes) in enumerate(gaps.items()):
        rest = {other: list(own) for other, own in gaps.items() if other != number}
        racers = [(lane, racer) for lane, racer in enumerate(lanes) if racer is not None]
        costs = [_seat(heats, rest, lane, racer) for lane, racer in racers]
        if rest and None not in costs:
            totals = [sum(cost[part] for cost in costs if cost) for part in range(2)]
            # Somebody who is left alone had better race later than sooner. A heat that can
            # still be raced is more welcome the sooner it is.
            ways.append((min(len(racers), 2), totals, index if len(racers) < 2 else -index, rest))
    return min(ways)[-1] if ways else None


def _seat(heats: OpenHeats, gaps: _Gaps, own_lane: int, racer: int) -> tuple[bool, int] | None:
    """Put the racer into the best gap, or return None if there is none.

    Returns whether they changed lanes, and how often they have met their new rivals.
    """
    places = [
        (lane != own_lane, heats.times_met(racer, _closed_up(lanes)), number, lane)
        for number, lanes in gaps.items()
        for lane, other in enumerate(lanes)
        if other is None and racer not in lanes and _closed_up(lanes)
    ]
    if not places:
        return None
    is_other_lane, rematches, number, lane = min(places)
    gaps[number][lane] = racer
    return is_other_lane, rematches


def _closed_up(lanes: Sequence[int | None]) -> list[int]:
    """The racer in the last lane moves into a gap, so that the others keep their lanes."""
    racers = [racer for racer in lanes if racer is not None]
    outside = [racer for racer in lanes[len(racers) :] if racer is not None]
    return [outside.pop() if racer is None else racer for racer in lanes[: len(racers)]]

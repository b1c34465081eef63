"""Knockouts. A bye is no heat: its racer goes straight into a later one."""

from collections.abc import Iterator, Sequence

from companion.engine.errors import Illegal
from companion.tournament.changes import Heat, Slot, Stage
from companion.tournament.state import Tournament

Seats = list[Slot | None]


class _Draw:
    def __init__(self, numbers: Iterator[int]) -> None:
        self.heats: list[Heat] = []
        self._numbers = numbers
        self._round = 0

    def heat(self, slots: Sequence[Slot], stage: Stage, repeats: int = 0) -> int:
        self.heats.append(Heat(next(self._numbers), tuple(slots), stage, self._round, (), repeats))
        return self.heats[-1].number

    def next_round(self) -> None:
        self._round += 1

    def pairs(self, seats: Seats, stage: Stage) -> tuple[Seats, Seats]:
        """A round of neighbours against each other. Gives its winners and its losers."""
        self.next_round()
        winners, losers = Seats(), Seats()
        for pair in zip(seats[::2], seats[1::2], strict=True):
            present = [slot for slot in pair if slot is not None]
            if len(present) == 2:
                number = self.heat(present, stage)
                present = [(number, 0), (number, 1)]
            winners.append(present[0] if present else None)
            losers.append(present[1] if present[1:] else None)
        return winners, losers


def single(seeds: Sequence[int], lanes: int, stage: Stage, numbers: Iterator[int]) -> list[Heat]:
    draw = _Draw(numbers)
    if lanes == 2:
        seats = _seeded(seeds)
        while len(seats) > 1:
            seats, _ = draw.pairs(seats, stage)
        return draw.heats
    slots: list[Slot] = list(seeds)
    while len(slots) > 1:
        draw.next_round()
        count = -(-len(slots) // lanes)
        # Dealt out and back again, so that heats are of equal strength and size.
        groups = [
            slots[n :: 2 * count] + slots[2 * count - 1 - n :: 2 * count] for n in range(count)
        ]
        heats = [(draw.heat(group, stage), len(group)) for group in groups]
        going_on = range(lanes // 2 if count > 1 else 0)
        slots = [(heat, place) for place in going_on for heat, size in heats if place < size - 1]
    return draw.heats


def double(seeds: Sequence[int], numbers: Iterator[int]) -> list[Heat]:
    if len(seeds) < 2:
        return []
    draw = _Draw(numbers)
    winners, losers = draw.pairs(_seeded(seeds), "main")
    crosses = True
    while len(winners) > 1:
        losers, _ = draw.pairs(losers, "losers")
        winners, fallen = draw.pairs(winners, "main")
        # They cross over, so that two who have just met do not meet again at once.
        pairs = zip(fallen[:: -1 if crosses else 1], losers, strict=True)
        losers, _ = draw.pairs([slot for pair in pairs for slot in pair], "losers")
        crosses = not crosses
    draw.pairs(winners + losers, "grand")
    draw.next_round()
    first = draw.heats[-1].number
    draw.heat([(first, 0), (first, 1)], "grand", repeats=first)
    return draw.heats


def play_in(tournament: Tournament, racer: int) -> list[Heat]:
    """A latecomer races for a spot: that of one who had a bye, or else the earliest."""
    numbers = tournament.free_numbers()
    heats = _challenge(tournament, racer, "main", next(numbers))
    if tournament.rules.format == "double":
        heats += _challenge(tournament, (heats[0].number, 1), "losers", next(numbers))
    return heats


def _challenge(tournament: Tournament, newcomer: Slot, stage: Stage, number: int) -> list[Heat]:
    spots = [
        (
            not isinstance(slot, int),
            -heat.round if isinstance(slot, int) else heat.round,
            lane,
            heat,
        )
        for heat, _, status, *_ in tournament.stage(final=False)
        if status in ("ready", "waiting") and not heat.repeats
        for lane, slot in enumerate(heat.slots)
        if heat.stage == stage or (heat.stage, stage, lane) == ("grand", "losers", 1)
    ]
    if not spots:
        raise Illegal("The bracket has gone too far for anybody to join it.")
    *_, lane, heat = min(spots, key=lambda spot: (*spot[:2], -spot[2], -spot[3].number))
    slots = (*heat.slots[:lane], (number, 0), *heat.slots[lane + 1 :])
    play_off = Heat(number, (heat.slots[lane], newcomer), stage, heat.round - 1 / 1024)
    return [play_off, heat._replace(slots=slots)]


def _seeded(seeds: Sequence[int]) -> Seats:
    """The best two can meet only at the end, and the best get the byes."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for best in order for seed in (best, 2 * len(order) - 1 - best)]
    return [seeds[seed] if seed < len(seeds) else None for seed in order]

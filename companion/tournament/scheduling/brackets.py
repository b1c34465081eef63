"""Knockout brackets. A racer with a bye has no heat in that round, and goes straight on."""

from collections.abc import Iterator, Sequence

from companion.tournament.changes import Heat, Slot, Stage

Entrants = list[Slot | None]
"""Who goes into a round, from the top of the bracket down. None gives its neighbour a bye."""


class _BracketBuilder:
    """Collects a bracket's heats round by round, and numbers them."""

    def __init__(self, numbers: Iterator[int]) -> None:
        self.heats: list[Heat] = []
        self._numbers = numbers
        self._round = 0

    def heat(self, slots: Sequence[Slot], stage: Stage, repeats: int = 0) -> int:
        self.heats.append(Heat(next(self._numbers), tuple(slots), stage, self._round, (), repeats))
        return self.heats[-1].number

    def next_round(self) -> None:
        self._round += 1

    def pairs(self, entrants: Entrants, stage: Stage) -> tuple[Entrants, Entrants]:
        """Add a round in which neighbours race each other, and return its winners and losers."""
        self.next_round()
        winners, losers = Entrants(), Entrants()
        for pair in zip(entrants[::2], entrants[1::2], strict=True):
            present = [slot for slot in pair if slot is not None]
            if len(present) == 2:
                number = self.heat(present, stage)
                present = [(number, 0), (number, 1)]
            winners.append(present[0] if present else None)
            losers.append(present[1] if present[1:] else None)
        return winners, losers


def single(seeds: Sequence[int], lanes: int, stage: Stage, numbers: Iterator[int]) -> list[Heat]:
    """The heats of a single knockout. With more than two lanes, the better half goes on."""
    bracket = _BracketBuilder(numbers)
    if lanes == 2:
        entrants = _seeded(seeds)
        while len(entrants) > 1:
            entrants, _ = bracket.pairs(entrants, stage)
        return bracket.heats
    slots: list[Slot] = list(seeds)
    while len(slots) > 1:
        bracket.next_round()
        count = -(-len(slots) // lanes)
        # Seeds go to heats 1, 2, 3, 3, 2, 1 and so on, for equal strength and size.
        groups = [
            slots[n :: 2 * count] + slots[2 * count - 1 - n :: 2 * count] for n in range(count)
        ]
        heats = [(bracket.heat(group, stage), len(group)) for group in groups]
        going_on = range(lanes // 2 if count > 1 else 0)
        slots = [(heat, place) for place in going_on for heat, size in heats if place < size - 1]
    return bracket.heats


def double(seeds: Sequence[int], numbers: Iterator[int]) -> list[Heat]:
    """The heats of a double knockout, in which a racer goes out at their second loss."""
    if len(seeds) < 2:
        return []
    bracket = _BracketBuilder(numbers)
    winners, losers = bracket.pairs(_seeded(seeds), "main")
    crosses = True
    while len(winners) > 1:
        losers, _ = bracket.pairs(losers, "losers")
        winners, new_losers = bracket.pairs(winners, "main")
        # Reversed in every other round, so that two who have just met do not meet again at once.
        pairs = zip(new_losers[:: -1 if crosses else 1], losers, strict=True)
        losers, _ = bracket.pairs([slot for pair in pairs for slot in pair], "losers")
        crosses = not crosses
    bracket.pairs(winners + losers, "grand")
    bracket.next_round()
    first = bracket.heats[-1].number
    bracket.heat([(first, 0), (first, 1)], "grand", repeats=first)
    return bracket.heats


def _seeded(seeds: Sequence[int]) -> Entrants:
    """The first round's order: the best two can meet only at the end, and the best get the byes."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for best in order for seed in (best, 2 * len(order) - 1 - best)]
    return [seeds[seed] if seed < len(seeds) else None for seed in order]

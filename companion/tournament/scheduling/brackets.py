"""Knockout brackets. A racer with a bye has no heat in that round, and goes straight on."""

from collections.abc import Iterator, Sequence

from companion.tournament.changes import Heat, Slot, Stage, TournamentRules

Entrants = list[Slot | None]
"""Who goes into a round, from the top of the bracket down. None gives its neighbour a bye."""


class _BracketBuilder:
    """Collects a bracket's heats round by round, and numbers them."""

    def __init__(self, numbers: Iterator[int], best_of: int) -> None:
        self.heats: list[Heat] = []
        self._numbers = numbers
        self._best_of = best_of
        self._round = 0

    def heat(self, slots: Sequence[Slot], stage: Stage, repeats: int = 0) -> int:
        """Add a heat, or a whole series. Returns the number that its result is known by."""
        return self._add(Heat(0, tuple(slots), stage, self._round, (), repeats))

    def last_heat(self, slots: Sequence[Slot], stage: Stage, *, third_place: bool) -> None:
        """If the winners of two heats meet in it, their runners-up may first race for third."""
        semi_finals = [slot[0] for slot in slots if not isinstance(slot, int) and not slot[1]]
        if third_place and len(slots) == len(semi_finals) == 2:
            self.heats = [
                heat._replace(cuts=(1, 2)) if heat.number in semi_finals else heat
                for heat in self.heats
            ]
            runners_up = tuple((number, 1) for number in semi_finals)
            self._add(Heat(0, runners_up, stage, self._round - 0.5, is_for_third=True))
        self.heat(slots, stage)

    def _add(self, heat: Heat) -> int:
        self.heats += series(heat, self._best_of, self._numbers)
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


def series(heat: Heat, best_of: int, numbers: Iterator[int]) -> list[Heat]:
    """The heat as a series with new numbers. The two racers swap lanes after each race."""
    heats: list[Heat] = []
    for index in range(best_of):
        slots, earlier = heat.slots[:: -1 if index % 2 else 1], tuple(one.number for one in heats)
        heats.append(
            heat._replace(number=next(numbers), slots=slots, best_of=best_of, earlier=earlier)
        )
    return heats


def single(
    seeds: Sequence[int], rules: TournamentRules, stage: Stage, numbers: Iterator[int]
) -> list[Heat]:
    """The heats of a single knockout. With more than two lanes, the better half goes on."""
    bracket, lanes = _BracketBuilder(numbers, rules.best_of), rules.lanes
    slots: list[Slot] = list(seeds)
    if lanes == 2:
        entrants = _seeded(seeds)
        while len(entrants) > 2:
            entrants, _ = bracket.pairs(entrants, stage)
        slots = [slot for slot in entrants if slot is not None]
    while len(slots) > lanes:
        bracket.next_round()
        count = -(-len(slots) // lanes)
        # Seeds go to heats 1, 2, 3, 3, 2, 1 and so on, for equal strength and size.
        groups = [
            slots[n :: 2 * count] + slots[2 * count - 1 - n :: 2 * count] for n in range(count)
        ]
        heats = [(bracket.heat(group, stage), len(group)) for group in groups]
        going_on = range(lanes // 2)
        slots = [(heat, place) for place in going_on for heat, size in heats if place < size - 1]
    if len(slots) > 1:
        bracket.next_round()
        # A group's knockout only chooses finalists, so its third place is worth no race.
        third_place = rules.third_place and (stage == "final" or not rules.by_group)
        bracket.last_heat(slots[::2] + slots[1::2], stage, third_place=third_place)
    return bracket.heats


def double(seeds: Sequence[int], best_of: int, numbers: Iterator[int]) -> list[Heat]:
    """The heats of a double knockout, in which a racer goes out at their second loss."""
    if len(seeds) < 2:
        return []
    bracket = _BracketBuilder(numbers, best_of)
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

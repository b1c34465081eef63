"""Which heats are on now, and which wait for their turn."""

from collections.abc import Container
from typing import NamedTuple

from companion.tournament.state import Lineup, Tournament


class RunningOrder(NamedTuple):
    """The heats that can be raced, in the order of the tournament's queue."""

    on_now: list[Lineup]
    """Those that are begun, or are called to a table."""
    waiting: list[Lineup]

    @property
    def first_free(self) -> Lineup | None:
        """The first waiting heat that has no racer in a heat that is on now."""
        busy = {racer for one in self.on_now for racer in one.racers}
        return next((one for one in self.waiting if busy.isdisjoint(one.racers)), None)


def running_order(tournament: Tournament, called: Container[int]) -> RunningOrder:
    """`called` has the numbers of the heats that are called to a table."""
    order = RunningOrder([], [])
    for lineup in tournament.queue():
        is_on = lineup.run or lineup.heat.number in called
        (order.on_now if is_on else order.waiting).append(lineup)
    return order

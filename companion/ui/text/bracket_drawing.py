"""Where the heats of a knockout stand on the printed page. All measures are in pixels."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from companion.tournament import wording
from companion.tournament.state import Lineup, Tournament

_BOX_WIDTH, _COLUMN_WIDTH, _LINE_HEIGHT = 170, 200, 18
_TOP_MARGIN, _GAP = 14.0, 20
_LONGEST_NAME = 22


class NameLine(NamedTuple):
    """One racer's name in a heat's box."""

    text: str
    baseline: float
    has_won: bool


class HeatBox(NamedTuple):
    """The box that shows one heat."""

    left: int
    top: float
    width: int
    height: int
    caption: str
    names: list[NameLine]


class Link(NamedTuple):
    """A line from one heat to a later heat that takes a racer from it."""

    from_x: int
    from_y: float
    to_x: int
    to_y: float


class BracketDrawing(NamedTuple):
    """A bracket's boxes and the lines between them."""

    width: int
    height: int
    boxes: list[HeatBox]
    links: list[Link]


def draw_bracket(state: Tournament, lineups: Sequence[Lineup]) -> BracketDrawing:
    """A column for each round. A heat stands level with those that feed it, if there is room."""
    by_number = {lineup.heat.number: lineup for lineup in lineups}
    feeders = {number: _feeders(lineup, by_number) for number, lineup in by_number.items()}
    by_round = defaultdict[float, list[int]](list)
    for number, lineup in by_number.items():
        by_round[lineup.heat.round].append(number)
    columns = [by_round[one] for one in sorted(by_round)]
    height = _LINE_HEIGHT * max(len(lineup.lanes) for lineup in lineups) + 6
    lefts = {n: index * _COLUMN_WIDTH + 1 for index, column in enumerate(columns) for n in column}
    tops = {n: _TOP_MARGIN + row * (height + _GAP) for row, n in enumerate(_first_heats(feeders))}
    for column in columns:
        for number in column:
            if feeders[number]:
                tops[number] = fmean(tops.get(feeder, _TOP_MARGIN) for feeder in feeders[number])
        first_free = 0.0
        for number in sorted(column, key=tops.__getitem__):
            tops[number] = max(tops[number], first_free)
            first_free = tops[number] + height + _GAP

    boxes = [_box(state, lineup, lefts[n], tops[n], height) for n, lineup in by_number.items()]
    links = [
        Link(lefts[feeder] + _BOX_WIDTH, tops[feeder] + height / 2, lefts[n], tops[n] + height / 2)
        for n in by_number
        for feeder in feeders[n]
    ]
    bottom = max(tops.values()) + height + _GAP
    return BracketDrawing(len(columns) * _COLUMN_WIDTH, round(bottom), boxes, links)


def _feeders(lineup: Lineup, drawn: Mapping[int, Lineup]) -> list[int]:
    """The numbers of the drawn heats that send a racer to this one."""
    sources = (slot[0] for slot in lineup.heat.slots if not isinstance(slot, int))
    return [number for number in dict.fromkeys(sources) if number in drawn]


def _first_heats(feeders: Mapping[int, Sequence[int]]) -> Iterator[int]:
    """The heats that no other heat feeds, in an order in which no lines cross."""
    stack, seen = list(feeders), set()
    while stack:
        if (heat := stack.pop()) not in seen:
            seen.add(heat)
            stack += reversed(feeders[heat])
            if not feeders[heat]:
                yield heat


def _box(state: Tournament, lineup: Lineup, left: int, top: float, height: int) -> HeatBox:
    names = [
        NameLine(
            name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…",
            baseline=top + _LINE_HEIGHT * (lane + 1) - 1,
            has_won=lineup.order[:1] == (lineup.lanes[lane],),
        )
        for lane, name in enumerate(wording.lane_names(state, lineup))
    ]
    return HeatBox(left, top, _BOX_WIDTH, height, _caption(lineup), names)


def _caption(lineup: Lineup) -> str:
    heat = f"Heat {lineup.heat.number}"
    if lineup.status == "unneeded":
        return f"{heat} not needed"
    if lineup.status == "walkover":
        return f"{heat} walkover"
    return f"{heat} if needed" if lineup.heat.repeats and not lineup.run else heat

"""Where the heats of a knockout stand on a screen or a page. All measures are in pixels."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from companion.tournament import wording
from companion.tournament.state import Lineup, Tournament, series_wins
from companion.ui.text.bracket_parts import BracketPart

_BOX_WIDTH, _COLUMN_WIDTH, _LINE_HEIGHT = 178, 194, 20
_MARGIN, _GAP, _CAPTION_HEIGHT = 3.0, 5, 18
_LONGEST_NAME = 15


class NameLine(NamedTuple):
    """One racer's name in a heat's box."""

    text: str
    baseline: float
    has_won: bool
    is_known: bool
    """False if the text says which heat the racer will come from."""
    wins: str
    """In a series."""


class HeatBox(NamedTuple):
    """The box that shows one heat, or one series."""

    left: float
    top: float
    width: int
    height: int
    number: int
    """Of a series, that of the heat which is due, or else of its first."""
    caption: str
    names: list[NameLine]
    is_on: bool


class Link(NamedTuple):
    """A line from one heat to a later heat that takes a racer from it."""

    from_x: float
    from_y: float
    to_x: float
    to_y: float


class BracketDrawing(NamedTuple):
    """A bracket's boxes and the lines between them."""

    title: str
    width: int
    height: int
    boxes: list[HeatBox]
    links: list[Link]


def draw_bracket(
    state: Tournament, part: BracketPart, on_now: Collection[int] = ()
) -> BracketDrawing:
    """A heat stands level with those that feed it. The heats in `on_now` are marked."""
    feeders, last = part.feeders, next(iter(part.feeders))
    height = _LINE_HEIGHT * max(len(state.heats[number].slots) for number in feeders) + 4
    columns = _columns(feeders, last)
    lefts = {n: i * _COLUMN_WIDTH + _MARGIN for i, column in enumerate(columns) for n in column}
    has_caption = any(_caption(state.lineups[number]) for number in feeders)
    first_top = _MARGIN + (_CAPTION_HEIGHT if has_caption and len(feeders) < 4 else 0)
    tops = {
        n: first_top + row * (height + _GAP) for row, n in enumerate(_first_heats(feeders, last))
    }
    for column in columns:
        for number in column:
            if feeders[number]:
                tops[number] = fmean(tops[feeder] for feeder in feeders[number])
        first_free = 0.0
        for number in sorted(column, key=tops.__getitem__):
            tops[number] = max(tops[number], first_free)
            first_free = tops[number] + height + _GAP
    if part.third_place:
        lefts[part.third_place] = lefts[last]
        tops[part.third_place] = tops[last] + height + 2 * _CAPTION_HEIGHT
    links = [
        Link(lefts[feeder] + _BOX_WIDTH, tops[feeder] + height / 2, lefts[n], tops[n] + height / 2)
        for n in feeders
        for feeder in feeders[n]
    ]
    boxes = [_box(state, state.lineups[n], lefts[n], tops[n], height, on_now) for n in lefts]
    right, bottom = lefts[last] + _BOX_WIDTH + _MARGIN, max(tops.values()) + height + _MARGIN
    return BracketDrawing(part.title, round(right), round(bottom), boxes, links)


def _columns(feeders: Mapping[int, Sequence[int]], last: int) -> list[list[int]]:
    """Each heat stands to the left of every heat that it feeds."""
    steps, column, step = {}, [last], 0
    while column:
        steps.update(dict.fromkeys(column, step))
        column, step = list(dict.fromkeys(one for n in column for one in feeders[n])), step + 1
    return [[n for n in steps if steps[n] == own] for own in reversed(range(step))]


def _first_heats(feeders: Mapping[int, Sequence[int]], last: int) -> Iterator[int]:
    """The heats that no other heat feeds, in an order in which few lines cross."""
    stack, seen = [last], set()
    while stack:
        if (heat := stack.pop()) not in seen:
            seen.add(heat)
            stack += reversed(feeders[heat])
            if not feeders[heat]:
                yield heat


def _box(
    state: Tournament, lineup: Lineup, left: float, top: float, height: int, on_now: Collection[int]
) -> HeatBox:
    heats = [*(state.lineups[number] for number in lineup.heat.earlier), lineup]
    wins = series_wins(heats) if heats[1:] else None
    names = [
        NameLine(
            _fitted(name.strip("()").replace("heat ", "") if racer is None else name, bool(wins)),
            baseline=top + _LINE_HEIGHT * (lane + 1) - 3,
            has_won=lineup.order[:1] == (racer,),
            is_known=racer is not None,
            wins=str(wins[racer]) if wins and racer is not None else "",
        )
        for lane, (racer, name) in enumerate(
            zip(lineup.lanes, wording.lane_names(state, lineup, wording.label), strict=True)
        )
    ]
    number = next((one for one in heats if one.is_open), heats[0]).heat.number
    return HeatBox(left, top, _BOX_WIDTH, height, number, _caption(lineup), names, number in on_now)


def _fitted(name: str, has_wins: bool) -> str:
    most = _LONGEST_NAME - 2 * has_wins
    return name if len(name) <= most else f"{name[: most - 1]}…"


def _caption(lineup: Lineup) -> str:
    if lineup.heat.is_for_third:
        return "For third place"
    if lineup.heat.repeats and not lineup.run:
        return "Not needed" if lineup.status == "unneeded" and not lineup.order else "If needed"
    return "Grand final" if lineup.heat.stage == "grand" else ""

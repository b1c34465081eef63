"""Dividing a knockout into parts that are small enough to be read on a TV or a sheet of paper."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.tournament.state import Lineup, Tournament

_MOST_NAMES, _MOST_COLUMNS = 16, 4
"""The most that stand above each other, and the most rounds that stand side by side."""
_BRACKETS = {"Bracket": ("main", "grand"), "Second chance": ("losers",), "Final": ("final",)}


class BracketPart(NamedTuple):
    """One heat, and some of the heats that lead to it. A series is known by its last heat."""

    title: str
    feeders: Mapping[int, Sequence[int]]
    """For each of its heats, those of its heats that send a racer there. The last comes first."""
    third_place: int | None = None


def bracket_parts(state: Tournament) -> list[BracketPart]:
    """Every heat of every knockout is in a part. The earlier rounds come first."""
    parts = []
    for heading, stages in _BRACKETS.items():
        if not (state.is_bracket or "final" in stages):
            continue
        own = [one for one in state.lineups.values() if one.heat.stage in stages]
        for group in dict.fromkeys(one.heat.group for one in own):
            lineups = [one for one in own if one.heat.group == group and one.heat.ends_series]
            parts += _parts_of(f"{heading}: {group}" if group else heading, lineups)
    return parts


def _parts_of(title: str, lineups: Sequence[Lineup]) -> list[BracketPart]:
    third = next((one.heat.number for one in lineups if one.heat.is_for_third), None)
    heats = {one.heat.number: one.heat for one in lineups if one.heat.number != third}
    feeders = {
        number: list(dict.fromkeys(s[0] for s in heat.slots if type(s) is tuple and s[0] in heats))
        for number, heat in heats.items()
    }
    found = list(_divided(feeders, max(_MOST_NAMES // max(len(one.lanes) for one in lineups), 2)))
    return [
        BracketPart(
            f"{title}, part {index} of {len(found)}" if found[1:] else title,
            part,
            third if index == len(found) else None,
        )
        for index, part in enumerate(found, 1)
    ]


def _divided(feeders: Mapping[int, list[int]], most_first: int) -> Iterator[dict[int, list[int]]]:
    """Each heat joins the parts that feed it, unless that is too large. Then it begins another."""
    growing, columns, done = dict[int, dict[int, list[int]]](), dict[int, int](), set[int]()
    for heat, own in feeders.items():
        part = {heat: own} | {n: fed_by for one in own for n, fed_by in growing[one].items()}
        columns[heat] = 1 + max((columns[one] for one in own), default=0)
        if columns[heat] > _MOST_COLUMNS or sum(not one for one in part.values()) > most_first:
            yield from (growing[one] for one in own if columns[one] > 1 and one not in done)
            done.update(own)
            part, columns[heat] = {heat: own} | {one: [] for one in own}, 2
        growing[heat] = part
    feeding = {one for own in feeders.values() for one in own}
    yield from (part for heat, part in growing.items() if heat not in feeding)

"""A season's table: points by place on each night, of which the best nights count."""

import re
from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from companion.engine.errors import Unreadable
from companion.engine.text import fold, listed, quoted, whole_number

USUAL_POINTS = (10, 6, 3, 1)
_MOST_PLACES, _MOST_POINTS = 100, 10_000

NightPlaces = Mapping[str, int | None]
"""Each racer's place on one night, by name. It is None for one who withdrew."""


class SeasonRules(NamedTuple):
    """How a season is scored."""

    points: tuple[int, ...] = USUAL_POINTS
    """For first place, second place and so on."""
    best: int | None = None
    """How many of each racer's nights count, or None for all."""

    def describe(self) -> str:
        counting = "Every night counts" if self.best is None else _best_nights(self.best)
        return (
            f"The places on a night earn {listed(self.points)} points. {counting}. "
            "A tie goes to the better places, and then to the latest night."
        )


class NightScore(NamedTuple):
    """How one racer did on one night."""

    place: int | None
    """None if they were not there, or withdrew."""
    points: int
    is_dropped: bool
    """It is not among their best nights, so its points do not count."""


class SeasonStanding(NamedTuple):
    """One racer's row in a season's table."""

    name: str
    place: int
    points: int
    nights_won: int
    nights: Sequence[NightScore]
    decided_by: str


def read_points(text: str) -> tuple[int, ...]:
    """Such as "10,6,3,1". Spaces, semicolons or hyphens may stand between the numbers too."""
    words = re.sub(r"[,;]|(?<=\d)[-–]", " ", text).split()
    points = tuple(n for n in map(whole_number, words) if n is not None and 0 <= n <= _MOST_POINTS)
    if not 0 < len(points) == len(words) <= _MOST_PLACES:
        raise Unreadable(
            f"{quoted(text)} is no list of points.", expected="whole numbers, like 10,6,3,1"
        )
    if list(points) != sorted(points, reverse=True) or not points[0]:
        raise Unreadable(
            f"In {quoted(text)}, first place has to earn most.", expected="points like 10,6,3,1"
        )
    return points


def season_standings(rules: SeasonRules, nights: Sequence[NightPlaces]) -> list[SeasonStanding]:
    """The table after these nights, which are given oldest first. Names are spelt as at first."""
    names = {fold(name): name for night in reversed(nights) for name in night}
    by_key = [{fold(name): place for name, place in night.items()} for night in nights]
    scores = {key: _scores(rules, [night.get(key) for night in by_key]) for key in sorted(names)}
    merits = {key: _merit(own) for key, own in scores.items()}
    order, table = sorted(scores, key=merits.__getitem__), list[SeasonStanding]()
    for index, key in enumerate(order):
        is_level = index and merits[order[index - 1]] == merits[key]
        neighbours = [
            merits[other] for other in order[max(index - 1, 0) : index + 2] if other != key
        ]
        table.append(
            SeasonStanding(
                names[key],
                table[-1].place if is_level else index + 1,
                -merits[key][0],
                sum(night.place == 1 for night in scores[key]),
                scores[key],
                _decided_by(merits[key], neighbours),
            )
        )
    return table


_Merit = tuple[int, list[float], list[float]]
"""Lower is better: minus the points, the places from the best on, and from the latest night on."""


def _scores(rules: SeasonRules, places: Sequence[int | None]) -> list[NightScore]:
    points = [sum(rules.points[place - 1 : place]) if place else 0 for place in places]
    best_first = sorted(range(len(places)), key=lambda night: places[night] or inf)
    dropped = set(best_first[rules.best :]) if rules.best else set()
    return [NightScore(places[n], points[n], n in dropped) for n in range(len(places))]


def _merit(nights: Sequence[NightScore]) -> _Merit:
    places = [night.place or inf for night in nights]
    return -sum(one.points for one in nights if not one.is_dropped), sorted(places), places[::-1]


def _decided_by(own: _Merit, neighbours: Sequence[_Merit]) -> str:
    for depth, reason in ((3, "shared"), (2, "latest night"), (1, "better places")):
        if any(own[:depth] == other[:depth] for other in neighbours):
            return reason
    return ""


def _best_nights(count: int) -> str:
    return (
        "Each racer's best night counts"
        if count == 1
        else f"Each racer's best {count} nights count"
    )

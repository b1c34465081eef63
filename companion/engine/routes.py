"""The line that a track follows in a picture."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import atan2, cos, degrees, dist, sin
from typing import NamedTuple

Point = tuple[float, float]
_POINTS_A_BEND = 14


class Pose(NamedTuple):
    """A point beside a route, and the route's direction there in degrees."""

    x: float
    y: float
    angle: float
    distance: float
    side: float
    """How far it is to the right of the route, for somebody who follows it."""


class Route:
    """A line through points. If it ends where it began, distances go round it again and again."""

    def __init__(self, points: Sequence[Point]) -> None:
        self._points = [points[0], *(b for a, b in pairwise(points) if dist(a, b) > 0.01)]
        self._distances = [0.0, *accumulate(dist(*ends) for ends in pairwise(self._points))]
        self.is_closed = points[0] == points[-1]
        self.length = self._distances[-1]
        self.path = _path(self._points) + ("Z" if self.is_closed else "")
        """As an SVG path."""

    def pose(self, distance: float, side: float = 0) -> Pose:
        along = distance % self.length if self.is_closed else min(max(distance, 0), self.length)
        index = min(bisect_right(self._distances, along), len(self._points) - 1)
        (x, y), (next_x, next_y) = self._points[index - 1 : index + 1]
        angle, rest = atan2(next_y - y, next_x - x), along - self._distances[index - 1]
        x, y = x + rest * cos(angle) - side * sin(angle), y + rest * sin(angle) + side * cos(angle)
        return Pose(round(x, 1), round(y, 1), round(degrees(angle)), round(distance, 1), side)

    def strip(self, start: float, end: float, left: float, right: float) -> str:
        """The SVG path around a part of the track, between two distances and two sides."""
        along = [start, *(d for d in self._distances if start < d < end), end]
        edges = [(d, left) for d in along] + [(d, right) for d in reversed(along)]
        return _path([self.pose(*edge)[:2] for edge in edges]) + "Z"

    def nearest(self, point: Point, distances: Sequence[float]) -> int:
        """The index of the distance that lies nearest to a point."""
        gaps = [dist(self.pose(distance)[:2], point) for distance in distances]
        return gaps.index(min(gaps))


def rounded(corners: Sequence[Point], radius: float) -> Route:
    """A route from the first point to the last, which bends around the others."""
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        start, end = (
            _between(corner, other, min(radius / dist(corner, other), 0.5))
            for other in (before, after)
        )
        for step in range(_POINTS_A_BEND + 1):
            points.append(_on_arc(start, corner, end, step / _POINTS_A_BEND))
    return Route([*points, corners[-1]])


def _between(one: Point, other: Point, share: float) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def _on_arc(start: Point, corner: Point, end: Point, share: float) -> Point:
    """A point on a Bézier curve that is weighted so that a right angle gives a quarter circle."""
    weights = (1 - share) ** 2, 2**0.5 * share * (1 - share), share**2
    x, y = (
        sum(weight * value for weight, value in zip(weights, axis, strict=True)) / sum(weights)
        for axis in zip(start, corner, end, strict=True)
    )
    return x, y


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)

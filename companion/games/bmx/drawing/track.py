"""The track's shape: it winds from the top left of the picture to the bottom."""

from functools import lru_cache
from typing import NamedTuple

from companion.engine.routes import Pose, Route, rounded
from companion.games.bmx.rules.speeds import ground_at
from companion.games.bmx.settings import BmxSettings
from companion.games.bmx.tracks.notation import spell_effect

WIDTH, HEIGHT = 1230, 600
_MOST_ROWS = 7
_WIDEST_LANE = 66


class Space(NamedTuple):
    """One space as it is drawn."""

    number: int | None
    """None behind the start and past the finish."""
    lanes: tuple[str, ...]
    """The outline of each, as an SVG path."""
    middle: Pose
    edge: Pose
    """Where its number stands."""
    is_downhill: bool
    has_puddle: bool
    effect: str


class DrawnTrack(NamedTuple):
    """One lap, with the spaces behind the start and past the finish."""

    route: Route
    first: int
    """The position of the first space that is drawn."""
    space_length: float
    lane_width: float
    lanes: int
    spaces: tuple[Space, ...] = ()

    def pose(self, at: float, lane: int = 0, lanes: int = 1) -> Pose:
        """The middle of a lane, counted from the right, in a space with `lanes` lanes."""
        side = ((lanes - 1) / 2 - lane) * self.lane_width
        return self.route.pose((at - self.first + 0.5) * self.space_length, round(side, 1))

    @property
    def bike_size(self) -> float:
        return round(min(self.space_length * 1.05, self.lane_width * 1.2))


@lru_cache(maxsize=16)
def track_of(settings: BmxSettings, first: int, last: int) -> DrawnTrack:
    """The track, wound into as many rows as lets the bikes be drawn largest."""
    lanes, count = max(settings.lanes, 2), last - first + 1
    shapes = (_shape(rows, first, count, lanes) for rows in range(1, _MOST_ROWS + 1))
    track = max(shapes, key=lambda shape: (shape.bike_size, shape.space_length))
    spaces = tuple(_space(settings, track, at) for at in range(first, last + 1))
    return track._replace(spaces=spaces)


def position_in_race(settings: BmxSettings, at: int) -> int:
    """A position that has the same ground and lanes as a space of the picture."""
    return at if at <= settings.lap_length else at - settings.lap_length + settings.distance


def _shape(rows: int, first: int, count: int, lanes: int) -> DrawnTrack:
    gap = (HEIGHT - 20) / rows
    lane_width = min(_WIDEST_LANE, gap * 0.68 / lanes)
    margin = lane_width * lanes / 2 + 42
    corners = []
    for row in range(rows):
        ends = [(x, 10 + gap * (row + 0.5)) for x in (margin, WIDTH - margin)]
        corners += ends[::-1] if row % 2 else ends
    route = rounded(corners, gap / 2)
    return DrawnTrack(route, first, route.length / count, lane_width, lanes)


def _space(settings: BmxSettings, track: DrawnTrack, at: int) -> Space:
    position = position_in_race(settings, at)
    ground, lanes = ground_at(settings, position), settings.lanes_at(position)
    start, middle = (at - track.first) * track.space_length, track.pose(at)
    sides = [(lane - lanes / 2) * track.lane_width for lane in range(lanes + 1)]
    beside = track.lanes * track.lane_width / 2 + 20
    edges = [track.route.pose(middle.distance, side) for side in (-beside, beside)]
    # A number stands above a straight, and on the outside of a bend.
    is_straight = middle.angle % 180 == 0
    edge = max(edges, key=lambda pose: -pose.y if is_straight else abs(pose.x - WIDTH / 2))
    return Space(
        settings.space_at(position),
        tuple(
            track.route.strip(start, start + track.space_length, *sides[lane : lane + 2])
            for lane in range(lanes)
        ),
        middle,
        edge,
        ground.downhill,
        ground.puddle,
        spell_effect(ground.effect) if ground.effect else "",
    )

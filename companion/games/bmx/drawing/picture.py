"""The bikes on the track. A hidden hand or choice is never drawn."""

from typing import NamedTuple

from companion.api import Command
from companion.engine.drawing import Drawing, Mark, Picture, Placing, Standing
from companion.engine.game import Events
from companion.engine.routes import Point, Pose
from companion.games.bmx import events
from companion.games.bmx.drawing.track import DrawnTrack, track_of
from companion.games.bmx.rules.movement import spot_of
from companion.games.bmx.state import Bike, BmxState
from companion.games.bmx.text.wording import space_name

_SPACES_PAST_THE_FINISH = 4


class DrawnBike(NamedTuple):
    """A bike on the track."""

    name: str
    pose: Pose
    position: int
    lap: int
    exhaustion: int
    moved: int
    """By the move that was just made, or 0."""


class Course(NamedTuple):
    """All that the template draws of a race that the companion referees."""

    track: DrawnTrack
    lines: tuple[Pose, Pose]
    """The start and the finish."""
    bikes: tuple[DrawnBike, ...]


class BotsOnly(NamedTuple):
    """The companion does not know the track, so each bot's last move is all there is to show."""

    bots: tuple[Bike, ...]
    track: None = None


def picture(race: BmxState, happened: Events) -> Picture:
    standings = tuple(_standing(race, bike) for bike in race.bikes)
    if race.settings.bots_only:
        return Picture(standings, BotsOnly(race.bikes))
    track = _track(race)
    moves = {event.bike: event.moved for event in happened if isinstance(event, events.Moved)}
    bikes = tuple(_drawn(race, track, bike, moves.get(bike.name, 0)) for bike in race.bikes)
    lines = track.pose(0.5), track.pose(race.settings.lap_length + 0.5)
    return Picture(standings, Course(track, lines, bikes))


def _space_drawn(race: BmxState, bike: Bike) -> int:
    settings = race.settings
    return bike.position - (settings.lap_at(bike.position) - 1) * settings.lap_length


def _track(race: BmxState) -> DrawnTrack:
    settings, spaces = race.settings, [_space_drawn(race, bike) for bike in race.bikes]
    first = min(-1, *settings.start_positions, *spaces)
    return track_of(settings, first, max(settings.lap_length + _SPACES_PAST_THE_FINISH, *spaces))


def _drawn(race: BmxState, track: DrawnTrack, bike: Bike, moved: int) -> DrawnBike:
    settings, lane = race.settings, race.bikes_at(bike.position).index(bike)
    pose = track.pose(_space_drawn(race, bike), lane, settings.lanes_at(bike.position))
    lap = settings.lap_at(bike.position)
    return DrawnBike(bike.name, pose, bike.position, lap, bike.exhaustion, moved)


def _standing(race: BmxState, bike: Bike) -> Standing:
    ground, marks = race.ground(bike), []
    if bike.chosen:
        marks.append(Mark("chosen", "has chosen"))
    if ground.downhill:
        marks.append(Mark("downhill", "downhill"))
    if ground.puddle:
        marks.append(Mark("puddle", "in a puddle"))
    if bike.exhaustion:
        marks.append(Mark("exhaustion", "exhaustion", bike.exhaustion))
    if race.settings.bots_only:
        detail = "To move" if bike.name in race.to_move else "Has moved"
        return Standing(bike.name, detail, tuple(marks))
    detail = space_name(spot_of(race, bike.name)).removeprefix("the ").capitalize()
    has_begun = any(one.last_speed for one in race.bikes) or race.round > 1
    place = race.ranking.index(bike) + 1 if has_begun else 0
    return Standing(bike.name, detail, tuple(marks), place)


def _positions(race: BmxState) -> dict[str, int]:
    can_be_moved = race.phase != "over" and not race.settings.bots_only
    return {bike.name: bike.position for bike in race.bikes} if can_be_moved else {}


def _nearest(race: BmxState, name: str, point: Point) -> int:
    """The position at a point, in the lap that puts it nearest to where the bike is now."""
    settings, track = race.settings, _track(race)
    space = track.first + track.route.nearest(point, [one.middle.distance for one in track.spaces])
    if space < 1:
        return space
    positions = (space + lap * settings.lap_length for lap in range(settings.laps))
    return min(positions, key=lambda position: abs(position - race.bike(name).position))


def _place(race: BmxState, name: str, position: int) -> Command:
    return Command("place", {"bike": name, "by": position - race.bike(name).position})


DRAWING = Drawing(__package__, picture, Placing(_positions, _nearest, _place))

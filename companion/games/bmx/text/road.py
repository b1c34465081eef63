"""The picture of the track: one lap, the start behind it, and the bikes on it."""

from companion.engine.board import Road, Square
from companion.games.bmx.rules.speeds import ground_at
from companion.games.bmx.settings import BmxSettings
from companion.games.bmx.state import BmxState
from companion.games.bmx.tracks.notation import SPACES_A_BOARD, spell_effect, spell_spaces


def road(race: BmxState) -> Road:
    settings, length = race.settings, race.settings.lap_length
    pieces: dict[int, list[int]] = {}
    for bike in race.ranking:
        drawn_at = bike.position - (settings.lap_at(bike.position) - 1) * length
        pieces.setdefault(drawn_at, []).append(race.bikes.index(bike))
    first, last = min(0, *settings.start_positions, *pieces), max(length, *pieces)
    squares = [_square(settings, at, tuple(pieces.get(at, ()))) for at in range(first, last + 1)]
    return Road(tuple(squares), _legend(settings))


def _square(settings: BmxSettings, at: int, pieces: tuple[int, ...]) -> Square:
    length = settings.lap_length
    position = at if at <= length else at - length + settings.distance
    ground = ground_at(settings, position)
    marks = "~" if ground.puddle else ""
    if ground.downhill:
        marks += ">"
    if ground.effect:
        marks += "*"
    opens_board = 1 <= at <= length and at % SPACES_A_BOARD == 1
    label = str(at) if opens_board or at == length else ""
    return Square(settings.lanes_at(position), pieces, marks[:2], label, at in (0, length))


def _legend(settings: BmxSettings) -> str:
    kinds = (
        ("~ puddle", settings.puddle_spaces),
        ("> downhill", settings.downhill_spaces),
        ("one lane", settings.narrow_spaces),
    )
    parts = [f"{name} {spell_spaces(spaces)}" for name, spaces in kinds if spaces]
    parts += [f"* {effect.space}: {spell_effect(effect)}" for effect in settings.space_effects]
    return "   ".join(parts)

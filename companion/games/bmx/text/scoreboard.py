"""The board: the track, and a row for each bike."""

from collections.abc import Iterator

from companion.api import Badge, Board, Row
from companion.engine.board import Fact
from companion.games.bmx.rules.movement import spot_of
from companion.games.bmx.state import Bike, BmxState
from companion.games.bmx.text.road import road
from companion.games.bmx.text.wording import course, space_name, where


def board(race: BmxState) -> Board:
    return Board(
        tuple(_row(race, bike) for bike in race.bikes),
        course(race.settings),
        f"round {race.round}",
        facts={"round": race.round, "phase": race.phase},
        road=None if race.settings.bots_only else road(race),
    )


def _row(race: BmxState, bike: Bike) -> Row:
    ground, trackless = race.ground(bike), race.settings.bots_only
    spot = None if trackless else spot_of(race, bike.name)
    facts: dict[str, Fact] = {
        "space": bike.position,
        "lap": spot.lap if spot else 1,
        "lane": len(spot.beside) + 1 if spot else None,
        "exhaustion": bike.exhaustion,
        "bot": bike.is_bot,
        "bag": None if bike.is_bot else bike.bag,
        "speed": bike.last_speed,
        "downhill": ground.downhill,
        "puddle": ground.puddle,
    }
    first = Badge(space_name(spot)) if spot else Badge(f"last move {bike.last_speed}")
    return Row(
        bike.name,
        facts,
        badges=(first, *_badges(race, bike)),
        where=where(spot) if spot else "",
        position=str(bike.position),
    )


def _badges(race: BmxState, bike: Bike) -> Iterator[Badge]:
    yield Badge(
        f"exhaustion {bike.exhaustion}",
        "bad" if bike.exhaustion else "faint",
        f"tired {bike.exhaustion}",
    )
    ground = race.ground(bike)
    notes = []
    if ground.downhill:
        notes.append("downhill")
    if ground.puddle:
        notes.append("puddle")
    if bike.chosen:
        is_hidden = race.phase == "choose" and race.settings.bags == "computer"
        notes.append("has chosen" if is_hidden else f"plays {'+'.join(map(str, bike.chosen))}")
    if race.settings.bots_only and race.phase == "move" and bike.name not in race.to_move:
        notes.append("has moved")
    if not bike.is_bot:
        tokens = list(map(str, bike.bag))
        yield Badge(f"bag {' '.join(tokens) or 'empty'}", short="".join(tokens))
    if notes:
        yield Badge(", ".join(notes), "good")

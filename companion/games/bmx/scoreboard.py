"""The board of a race, and its result."""

from collections.abc import Iterator

from companion.engine.board import Badge, Board, Fact, Figures, Outcome, Row
from companion.engine.statistics import Section, Statistic
from companion.engine.text import listed
from companion.games.bmx.movement import spot_of
from companion.games.bmx.road import road
from companion.games.bmx.state import Bike, Race
from companion.games.bmx.wording import course, space_name, where

STATISTICS = (
    Section(
        "On the track",
        (Statistic("spaces", "spaces"), Statistic("exhaustion_taken", "times exhausted")),
    ),
)


def board(race: Race) -> Board:
    return Board(
        course(race.settings),
        f"round {race.round}",
        tuple(_row(race, bike) for bike in race.bikes),
        facts={"round": race.round, "phase": race.phase},
        road=None if race.settings.bots_only else road(race),
    )


def outcome(race: Race) -> Outcome | None:
    if race.phase != "over":
        return None
    if race.settings.bots_only:
        return _as_told(race)
    winner, *behind = (bike.name for bike in race.ranking)
    ahead = f", ahead of {listed(behind)}" if behind else ""
    places = tuple((name,) for name in (winner, *behind))
    summary = f"{winner} wins in round {race.round}{ahead}."
    return Outcome(places, race.settings.finish, summary, figures(race))


def figures(race: Race) -> Figures:
    return {
        bike.name: {
            "spaces": max(bike.position, 0),
            "exhaustion_taken": bike.exhaustion_taken,
            "rounds": race.round,
        }
        for bike in race.bikes
    }


def _as_told(race: Race) -> Outcome:
    if race.winner is None:
        return Outcome((), "told", "No winner was named.", figures(race))
    others = tuple(name for name in race.people + race.names if name != race.winner)
    places = ((race.winner,), others) if others else ((race.winner,),)
    return Outcome(places, "told", f"{race.winner} wins.", figures(race))


def _row(race: Race, bike: Bike) -> Row:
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


def _badges(race: Race, bike: Bike) -> Iterator[Badge]:
    yield Badge(
        f"exhaustion {bike.exhaustion}",
        "bad" if bike.exhaustion else "faint",
        f"tired {bike.exhaustion}",
    )
    ground = race.ground(bike)
    notes = ["downhill"] * ground.downhill + ["puddle"] * ground.puddle
    if bike.chosen:
        is_hidden = race.phase == "choose" and race.settings.bags == "computer"
        notes.append("has chosen" if is_hidden else f"plays {'+'.join(map(str, bike.chosen))}")
    if race.settings.bots_only and race.phase == "move" and bike.name not in race.to_move:
        notes.append("has moved")
    if not bike.is_bot:
        yield Badge(
            f"bag {''.join(map(str, bike.bag)) or 'empty'}", short="".join(map(str, bike.bag))
        )
    if notes:
        yield Badge(", ".join(notes), "good")

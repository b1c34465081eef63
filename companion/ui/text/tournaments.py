"""A tournament's roster, schedule, standings and podium, as several front ends show them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.engine.racing import ranks_of
from companion.engine.text import listed, winning
from companion.tournament import wording
from companion.tournament.standings import Standing, standings
from companion.tournament.state import Lineup, Tournament

Cell = str | int | float


class Grid(NamedTuple):
    """Rows of cells under a row of headings, for a terminal, a page or a CSV file."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def roster_sheet(state: Tournament) -> Grid:
    """It has a column for cars only if a racer has one."""
    width = 4 if any(racer.car for racer in state.racers) else 3
    headings = ("Name", "Number", "Group", "Car")
    return Grid(headings[:width], [racer[:width] for racer in state.racers])


def schedule_sheet(state: Tournament) -> Grid:
    lane_count = max((len(lineup.lanes) for lineup in state.lineups.values()), default=0)
    rows: list[list[Cell]] = []
    for number, lineup in state.lineups.items():
        names = wording.lane_names(state, lineup)
        empty_lanes = [""] * (lane_count - len(names))
        remark, result = wording.remark(state, lineup), wording.result(state, lineup)
        rows.append([number, *names, *empty_lanes, remark, result])
    lanes = (f"Lane {lane}" for lane in range(1, lane_count + 1))
    return Grid(("Heat", *lanes, "Note", "Result"), rows)


def standings_sheet(state: Tournament, ranking: Sequence[Standing] | None = None) -> Grid:
    """A row for each racer. Pass `ranking` if you have already worked out the standings."""
    rows: list[list[Cell]] = [
        [row.place or "", state.name(row.racer), row.races, row.wins, _points(row), row.decided_by]
        for row in (standings(state) if ranking is None else ranking)
    ]
    return Grid(("Place", "Name", "Races", "Wins", "Points", "Decided by"), rows)


def heats_sheet(state: Tournament) -> Grid:
    """A row for each racer in each run of a heat, including runs that no longer count."""
    rows: list[list[Cell]] = []
    for number, runs in sorted(state.runs.items()):
        counted_run = state.lineups[number].run if number in state.lineups else None
        for run in (run for run in runs if run.places):
            places = ranks_of(run.places)
            counts = "yes" if run is counted_run else "no"
            source = "refereed" if run.game else "by hand"
            rows += [
                [number, lane, state.name(racer), places[racer], counts, source, run.at]
                for lane, racer in enumerate(run.lanes, 1)
            ]
    return Grid(("Heat", "Lane", "Name", "Place", "Counts", "Result", "Time"), rows)


def heat_record(state: Tournament, lineup: Lineup) -> Mapping[str, object]:
    """One heat as JSON data."""
    places = lineup.run.places if lineup.run else ()
    return {
        "number": lineup.heat.number,
        "lanes": wording.lane_names(state, lineup),
        "stage": lineup.heat.stage,
        "status": lineup.status,
        "places": [list(map(state.name, place)) for place in places],
    }


def podium_texts(
    state: Tournament, achievements: Mapping[int, str], ranking: Sequence[Standing] | None = None
) -> list[str]:
    """Who won and the first three places, then an empty text and each racer's achievement.

    Pass `ranking` if you have already worked out the standings.
    """
    if ranking is None:
        ranking = standings(state)
    podium = {n: [state.name(row.racer) for row in ranking if row.place == n] for n in (1, 2, 3)}
    if not podium[1]:
        return ["Everybody has withdrawn."]
    texts = [f"{winning(podium[1])}!"]
    texts += [f"{wording.ordinal(n)}: {listed(names)}" for n, names in podium.items() if names]
    if achievements:
        texts += ["", *(f"{state.name(racer)}: {text}" for racer, text in achievements.items())]
    return texts


def _points(row: Standing) -> Cell:
    return int(row.points) if row.points == int(row.points) else row.points

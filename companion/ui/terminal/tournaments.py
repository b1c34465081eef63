"""A tournament's schedule, standings and podium, as rows for any output and as lines of text."""

import shutil
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from companion.engine.events import EventText
from companion.engine.racing import ranks_of
from companion.engine.text import counted, listed, winning
from companion.tournament import wording
from companion.tournament.party import heats_to_come
from companion.tournament.standings import Standing, scoring, standings
from companion.tournament.state import Lineup, Tournament
from companion.ui.cli.output.json_lines import Record
from companion.ui.terminal.drawing.big_letters import big_lines
from companion.ui.terminal.drawing.lines import padded, paragraphs, styled
from companion.ui.terminal.transcript import text_width

Cell = str | int | float


class Grid(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def roster_sheet(state: Tournament) -> Grid:
    return Grid(("Name", "Number", "Group"), state.racers)


def schedule_sheet(state: Tournament) -> Grid:
    lanes = range(max((len(one.lanes) for one in state.lineups.values()), default=0))
    rows: list[list[Cell]] = [
        [
            number,
            *(wording.lane_names(state, one) + [""] * len(lanes))[: len(lanes)],
            wording.remark(state, one),
            wording.result(state, one),
        ]
        for number, one in state.lineups.items()
    ]
    return Grid(("Heat", *(f"Lane {lane + 1}" for lane in lanes), "Note", "Result"), rows)


def standings_sheet(state: Tournament) -> Grid:
    rows: list[list[Cell]] = [
        [row.place or "", state.name(row.racer), row.races, row.wins, _points(row), row.decided_by]
        for row in standings(state)
    ]
    return Grid(("Place", "Name", "Races", "Wins", "Points", "Decided by"), rows)


def heats_sheet(state: Tournament) -> Grid:
    """A row for each racer of each run, with those that no longer count."""
    rows: list[list[Cell]] = []
    for number, runs in sorted(state.runs.items()):
        standing = state.lineups[number].run if number in state.lineups else None
        for run in (run for run in runs if run.places):
            places = ranks_of(run.places)
            how = "yes" if run is standing else "no", "refereed" if run.game else "by hand", run.at
            rows += [
                [number, n, state.name(r), places[r], *how] for n, r in enumerate(run.lanes, 1)
            ]
    return Grid(("Heat", "Lane", "Name", "Place", "Counts", "Result", "Time"), rows)


def heat_record(state: Tournament, lineup: Lineup) -> Record:
    places = lineup.run.places if lineup.run else ()
    return {
        "number": lineup.heat.number,
        "lanes": wording.lane_names(state, lineup),
        "stage": lineup.heat.stage,
        "status": lineup.status,
        "places": [list(map(state.name, place)) for place in places],
    }


def schedule_record(number: int, state: Tournament) -> Record:
    """`heats` has those that are raced and whose racers are known."""
    lineups, real = state.lineups.values(), ("ready", "begun", "played")
    return {
        **about(number, state, "schedule"),
        "racers": [racer.name for racer in state.racers],
        "withdrawn": list(map(state.name, sorted(state.withdrawn))),
        "heats": [heat_record(state, one) for one in lineups if one.status in real],
        "other_heats": [heat_record(state, one) for one in lineups if one.status not in real],
    }


def standings_record(number: int, state: Tournament) -> Record:
    rows = [
        {"name": state.name(row.racer)} | dict(zip(row._fields[1:], row[1:], strict=True))
        for row in standings(state)
    ]
    winners = [row["name"] for row in rows if row["place"] == 1 and not state.heats_left]
    return {**about(number, state, "standings"), "standings": rows, "winners": winners}


def summary(state: Tournament) -> str:
    rules, played = state.rules, sum(one.status == "played" for one in state.lineups.values())
    final = f", then a final for {rules.final}" * bool(rules.final)
    left = f"{heats_to_come(state):,} to go" if state.heats_left else "finished"
    racers, heats = counted(len(state.active), "racer"), counted(played, "heat")
    return f"{rules.title}: {racers}, {rules.format}{final}. {heats} run, {left}."


def schedule_lines(state: Tournament, most: int | None = None) -> list[Text]:
    texts = [summary(state)]
    for number, lineup in list(state.lineups.items())[:most]:
        remark, result = wording.remark(state, lineup), wording.result(state, lineup)
        text = f"{number:>4}  {wording.against(state, lineup)}"
        texts.append(text + f" [{remark}]" * bool(remark) + f": {result}" * bool(result))
    if most is not None and len(state.lineups) > most:
        texts.append("      ... companion tournament schedule lists them all.")
    texts += [
        f"Round {n}: {state.name(r)} has a bye." for n, r in state.byes.items() if r is not None
    ]
    return paragraphs([*texts, *filter(None, [wording.fairness(state)])], text_width(), hang=6)


def standings_lines(state: Tournament) -> list[Text]:
    headings, rows = standings_sheet(state)
    cells = [[styled(heading, "dim") for heading in headings]]
    cells += [[styled(str(cell)) for cell in row] for row in rows]
    widths = [max(cell.cell_len for cell in column) + 2 for column in zip(*cells, strict=True)]
    widths[1] = min(widths[1], max(text_width() - sum(widths) + widths[1], 12))
    table = [
        Text().join(padded(c, w - 1).append(" ") for c, w in zip(row, widths, strict=True))
        for row in cells
    ]
    width = text_width()
    return paragraphs([summary(state)], width) + table + paragraphs([scoring(state)], width)


def podium_texts(state: Tournament, achievements: Mapping[int, str]) -> list[str]:
    table = standings(state)
    steps = {n: [state.name(row.racer) for row in table if row.place == n] for n in (1, 2, 3)}
    if not steps[1]:
        return ["Everybody has withdrawn."]
    texts = [f"{winning(steps[1])}!"]
    texts += [f"{wording.ordinal(n)}: {listed(names)}" for n, names in steps.items() if names]
    if steps[1][1:]:
        texts.append("To race the tie off, use companion tournament final 1.")
    praise = (f"{state.name(racer)}: {text}" for racer, text in achievements.items())
    return [*texts, *[""] * bool(achievements), *praise]


def podium_lines(state: Tournament, achievements: Mapping[int, str]) -> list[Text]:
    texts, width = podium_texts(state, achievements), shutil.get_terminal_size().columns
    cheer = big_lines([EventText(texts[0], "", tone="good")], width, 6)
    return cheer + paragraphs(texts, text_width(), hang=2)


def about(number: int, state: Tournament, kind: str) -> Record:
    rules, left = state.rules, state.heats_left
    details = {"title": rules.title, "game": rules.game, "format": rules.format}
    return {"type": kind, "id": number, **details, "heats_left": left, "over": not left}


def _points(row: Standing) -> Cell:
    return int(row.points) if row.points == int(row.points) else row.points

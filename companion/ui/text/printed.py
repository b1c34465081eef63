"""A tournament's pages to print: results, heats, each racer's heats, changes and certificates."""

from collections import defaultdict
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from companion.app.tournaments.stored import StoredTournament
from companion.app.tournaments.views import achievements_in
from companion.catalogue import find_logged_game
from companion.engine.racing import ranks_of
from companion.tournament import wording
from companion.tournament.changes import Racer
from companion.tournament.sheet_changes import amendments
from companion.tournament.standings import Standing, scoring, standings
from companion.tournament.state import Lineup, Tournament
from companion.ui.text.bracket_drawing import draw_bracket
from companion.ui.text.bracket_parts import bracket_parts
from companion.ui.text.exports import as_html
from companion.ui.text.tournaments import best_of_groups, standings_table

PrintedPart = Literal["results", "sheet", "cards", "changes", "certificates"]
PRINTED_PARTS: tuple[PrintedPart, ...] = get_args(PrintedPart)


class Seat(NamedTuple):
    """One lane of a heat."""

    racer: Racer
    """If that is still open, its name says which heat the racer will come from."""
    is_known: bool
    place: int | None
    is_guest: bool


class PrintedHeat(NamedTuple):
    """One row of the sheet."""

    number: int
    seats: list[Seat]
    remark: str


class Certificate(NamedTuple):
    """What one racer takes home."""

    racer: Racer
    places: list[str]
    achievement: str


def printed_page(
    tournament: StoredTournament, part: PrintedPart | None = None, style_sheet: str = ""
) -> str:
    """Without a part, it has all those that have something to show."""
    state, achievements = tournament.state, achievements_in(tournament)
    changes = amendments(tournament.decisions, state)
    skipped = {"changes": not changes, "certificates": bool(state.heats_left)}
    heats = [printed_heat(state, one) for one in state.lineups.values() if one.status != "unneeded"]
    return as_html(
        "tournament.html",
        style_sheet=style_sheet,
        parts=[part] if part else [one for one in PRINTED_PARTS if not skipped.get(one)],
        title=state.rules.title,
        game=find_logged_game(state.rules.game).title,
        day=tournament.started_at.astimezone().date(),
        printed_at=datetime.now(),
        summary=wording.summary(state),
        standings=standings_table(state),
        scoring=scoring(state),
        best_of_groups=[] if state.heats_left else best_of_groups(state),
        achievements=[(wording.label(state.racers[r]), text) for r, text in achievements.items()],
        brackets=[draw_bracket(state, one) for one in bracket_parts(state)],
        heats=heats,
        lanes=max((len(heat.seats) for heat in heats), default=0),
        cards=_cards(state, heats),
        amendments=[(datetime.fromisoformat(one.at).astimezone(), one) for one in changes],
        certificates=[
            _certificate(state, row, achievements.get(row.racer, "")) for row in standings(state)
        ],
        label=wording.label,
    )


def printed_heat(state: Tournament, lineup: Lineup) -> PrintedHeat:
    places = ranks_of(lineup.run.places) if lineup.run else {}
    seats = [
        Seat(Racer(name), False, None, False)
        if racer is None
        else Seat(state.racers[racer], True, places.get(racer), racer in lineup.heat.guests)
        for racer, name in zip(lineup.lanes, wording.lane_names(state, lineup), strict=True)
    ]
    result = "" if places else wording.result(state, lineup)
    remark = ", ".join(filter(None, (wording.remark(state, lineup), result)))
    return PrintedHeat(lineup.heat.number, seats, remark)


def _cards(
    state: Tournament, heats: list[PrintedHeat]
) -> dict[Racer, list[tuple[PrintedHeat, int]]]:
    """Each racer's heats, with their lane from 0. They are in the order of groups and names."""
    own = defaultdict[Racer, list[tuple[PrintedHeat, int]]](list)
    for heat in heats:
        for lane, seat in enumerate(heat.seats):
            own[seat.racer].append((heat, lane))
    racers = (state.racers[racer] for racer in state.active)
    return {one: own[one] for one in sorted(racers, key=lambda r: (r.group, r.name.casefold()))}


def _certificate(state: Tournament, row: Standing, achievement: str) -> Certificate:
    """Only a medal's place is named, so that no child takes home a last place."""
    racer, places = state.racers[row.racer], []
    if not state.heats_left and row.place and row.place <= 3:
        places.append(f"{wording.ordinal(row.place)} place")
    if not state.heats_left and row.group_place == 1 and len(state.groups) > 1:
        places.append(f"Best of {racer.group}")
    return Certificate(racer, places, achievement)

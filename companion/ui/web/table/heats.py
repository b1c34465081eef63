"""A tournament between two heats, as the pages show it."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.app.tables.table import EVERY_HEAT_IS_BUSY
from companion.app.tables.views import HeatCall
from companion.app.tournaments.views import TournamentView
from companion.engine.offers import Option
from companion.tournament import wording
from companion.ui.text import calls, tournaments
from companion.ui.text.tournaments import Grid
from companion.ui.web.table.pads import Key, Pad

_MOST_RANKED, _MOST_ROUNDS, _MOST_IN_A_ROUND = 24, 5, 8


class BetweenHeats(NamedTuple):
    """The heat that is called, and how the tournament stands."""

    heading: str
    details: Sequence[str]
    racers: Sequence[str]
    """By lane. Empty if no heat is called."""
    needs_yes: bool
    standings: Grid
    bracket: Sequence[Sequence[Mapping[str, object]]]
    """The heats by round."""

    @property
    def result_pad(self) -> Pad:
        """The racers are tapped in finishing order. The last needs no tap."""
        keys = (Key(Option(name, (str(lane),)), 1) for lane, name in enumerate(self.racers))
        count = max(len(self.racers) - 1, 1)
        return Pad("keypad", self.heading, {"action": "record"}, tuple(keys), count, count)


def between_heats(call: HeatCall, tournament: TournamentView) -> BetweenHeats:
    state, heat = tournament.state, call.heat
    if call.needs_yes:
        lines = ["That changes later heats. Go ahead?", *(one.text for one in call.needs_yes)]
    elif heat:
        lines = [f"Heat {heat.heat.number}: {wording.against(state, heat)}"]
        lines += calls.piece_lines(call)
    elif state.heats_left:
        lines = [EVERY_HEAT_IS_BUSY]
    else:
        lines = tournaments.podium_texts(state, tournament.achievements, tournament.standings)
    headings, rows = tournaments.standings_sheet(state, tournament.standings[:_MOST_RANKED])
    return BetweenHeats(
        lines[0],
        list(filter(None, lines[1:])),
        list(map(state.name, heat.racers)) if heat else [],
        bool(call.needs_yes),
        Grid(headings[:5], [row[:5] for row in rows]),
        _bracket(tournament),
    )


def progress_of(tournament: TournamentView) -> str:
    state = tournament.state
    return wording.summary(state).removeprefix(f"{state.rules.title}: ")


def _bracket(tournament: TournamentView) -> list[list[Mapping[str, object]]]:
    state = tournament.state
    knockout = state.stage(final=True) or (state.stage(final=False) if state.is_bracket else [])
    heats = (one for one in knockout if one.status != "unneeded")
    rounds = [list(own) for _, own in groupby(heats, lambda one: round(one.heat.round))]
    now = next((n for n, own in enumerate(rounds) if any(o.is_open for o in own)), len(rounds))
    first = max(min(now - 1, len(rounds) - _MOST_ROUNDS), 0)
    return [
        [tournaments.heat_record(state, one) for one in own[:_MOST_IN_A_ROUND]]
        for own in rounds[first : first + _MOST_ROUNDS]
    ]

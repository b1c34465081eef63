"""Printing what happens between a tournament's heats."""

from collections.abc import Mapping

from companion.app.tables.table import EVERY_HEAT_IS_BUSY
from companion.app.tables.views import HeatCall
from companion.app.tournaments.views import TournamentView
from companion.tournament.state import Lineup, Tournament
from companion.ui.terminal.printing import say, write_lines
from companion.ui.terminal.tournaments import podium_lines, standings_lines
from companion.ui.text import calls


def print_standings(state: Tournament, achievements: Mapping[int, str]) -> None:
    """With the podium, once the tournament is over."""
    write_lines(standings_lines(state))
    if not state.heats_left:
        say("")
        write_lines(podium_lines(state, achievements))


def print_heat(heat: Lineup, tournament: TournamentView) -> None:
    say(*calls.heat_lines(tournament, heat))


def print_call(call: HeatCall, tournament: TournamentView) -> None:
    if call.needs_yes:
        return  # Its notice has said what would change.
    say("")
    if not tournament.state.heats_left:
        print_standings(tournament.state, tournament.achievements)
    elif call.heat is None:
        say(EVERY_HEAT_IS_BUSY)
    else:
        say(calls.progress(tournament), *calls.heat_lines(tournament, call.heat))
        say(*calls.piece_lines(call))

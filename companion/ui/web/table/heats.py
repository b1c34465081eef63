"""A tournament's table between two heats, as its pages show it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.app.tables.table import EVERY_HEAT_IS_BUSY
from companion.app.tables.views import HeatCall
from companion.app.tournaments.views import TournamentView, tie_to_race_off
from companion.engine.offers import Option
from companion.tournament import wording
from companion.ui.text import calls, tournaments
from companion.ui.web.table.pads import Key, Pad
from companion.ui.web.tournaments.board import Board


class BetweenHeats(NamedTuple):
    """The heat that is called, and how the tournament stands."""

    heading: str
    details: Sequence[str]
    racers: Sequence[str]
    """By lane. Empty if no heat is called."""
    needs_yes: bool
    tie: str
    """Who could race off now, if anybody."""
    board: Board

    @property
    def result_pad(self) -> Pad:
        """The racers are tapped in finishing order. The last needs no tap."""
        keys = (Key(Option(name, (str(lane),)), 1) for lane, name in enumerate(self.racers))
        count = max(len(self.racers) - 1, 1)
        return Pad("keypad", self.heading, {"action": "record"}, tuple(keys), count, count)


def between_heats(call: HeatCall, tournament: TournamentView, table: int) -> BetweenHeats:
    state, heat = tournament.state, call.heat
    if call.needs_yes:
        lines = [f"{call.needs_yes.text.rstrip(':.')}. Go ahead?", *call.needs_yes.details]
    elif heat:
        lines = [f"Heat {heat.heat.number}: {wording.against(state, heat)}"]
        lines += calls.piece_lines(call)
    elif state.heats_left:
        lines = [EVERY_HEAT_IS_BUSY]
    else:
        lines = tournaments.podium_texts(state, {})[:1]
    return BetweenHeats(
        lines[0],
        lines[1:],
        wording.lane_names(state, heat, wording.label) if heat else [],
        bool(call.needs_yes),
        tie_to_race_off(state),
        Board(tournament, {heat.heat.number: table} if heat else {}, tournament.on_deck),
    )

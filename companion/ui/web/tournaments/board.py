"""A tournament as a TV shows it: who races, who is on deck, the standings and the bracket."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from companion.app.tournaments.views import TournamentView
from companion.tournament import wording
from companion.tournament.changes import Racer
from companion.tournament.running_order import running_order
from companion.tournament.state import Lineup
from companion.ui.text.bracket_drawing import BracketDrawing, draw_bracket
from companion.ui.text.bracket_parts import bracket_parts
from companion.ui.text.printed import Seat, printed_heat
from companion.ui.text.tournaments import Grid, best_of_groups, podium_of, standings_table

_MOST_ROWS, _MOST_PARTS, _MOST_ON_NOW = 240, 16, 4


class ShownHeat(NamedTuple):
    """A heat with its racers by lane."""

    number: int
    seats: Sequence[Seat]
    remark: str
    status: str
    table: int | None
    seen: str
    """It changes whenever the heat does, so that a tap on an older page is recognised."""


def fingerprint(lineup: Lineup) -> str:
    return f"{lineup.status} {lineup.lanes} {lineup.run.at if lineup.run else ''}"


class Board:
    """Each part is worked out when a page first asks for it."""

    def __init__(
        self, view: TournamentView, tables: Mapping[int, int], on_deck: Lineup | None = None
    ) -> None:
        """`tables` has the table of each heat that is known to be at one.

        A single table does not know what the others have called, but does know `on_deck`.
        """
        self.view = view
        self.state = state = view.state
        self.tables = tables
        self._on_deck = on_deck
        self._order = running_order(state, tables)

    def heat(self, lineup: Lineup) -> ShownHeat:
        number, seats, remark = printed_heat(self.state, lineup)
        table = self.tables.get(number) if lineup.is_open else None
        return ShownHeat(number, seats, remark, lineup.status, table, fingerprint(lineup))

    @cached_property
    def on_now(self) -> list[ShownHeat]:
        """The heats that are called or under way, by their tables."""
        heats = [self.heat(one) for one in self._order.on_now]
        return sorted(heats, key=lambda heat: heat.table or 0)

    def coming(self, most: int) -> list[ShownHeat]:
        """The next heats. The first is on deck: its racers are free, if any heat's are."""
        on_deck = self._on_deck or self._order.first_free
        free = [on_deck] if on_deck else []
        heats = free + [one for one in self._order.waiting[:most] if one not in free]
        return [self.heat(one) for one in heats[:most]]

    @property
    def at_the_side(self) -> list[tuple[str, ShownHeat]]:
        """The heats that a TV has room for, each with its heading."""
        on_now = [(f"Table {one.table}" if one.table else "Racing", one) for one in self.on_now]
        headings = ["On deck"] if on_now else ["Next", "On deck"]
        return on_now[:_MOST_ON_NOW] + list(zip(headings, self.coming(2), strict=False))

    @property
    def progress(self) -> str:
        return wording.summary(self.state).removeprefix(f"{self.state.rules.title}: ")

    @cached_property
    def standings(self) -> Grid:
        return standings_table(self.state, self.view.standings)

    @property
    def short_standings(self) -> Grid:
        """Without the tie-breaks, and with no more rows than a TV can page through."""
        headings, rows = self.standings
        return Grid(headings[:-1], [row[:-1] for row in rows[:_MOST_ROWS]])

    @cached_property
    def brackets(self) -> list[BracketDrawing]:
        """In a large bracket, the part where the play is comes first."""
        state, parts = self.state, bracket_parts(self.state)
        due = [one.heat.number for one in self._order.on_now or self._order.waiting[:1]]
        # A series is drawn as its last heat.
        drawn_as = {n: heat.number for heat in state.heats.values() for n in heat.earlier}
        wanted = [drawn_as.get(number, number) for number in due[:1]]
        holds = (
            n for n, p in enumerate(parts) if any(h in (*p.feeders, p.third_place) for h in wanted)
        )
        first = next(holds, max(len(parts) - 1, 0))
        in_turn = (parts[first:] + parts[:first])[:_MOST_PARTS]
        return [draw_bracket(state, part, due) for part in in_turn]

    @property
    def podium(self) -> list[tuple[int, list[Racer]]]:
        return list(podium_of(self.state, self.view.standings).items())

    @property
    def best_of_groups(self) -> list[str]:
        return best_of_groups(self.state)

    @property
    def achievements(self) -> list[tuple[Racer, str]]:
        return [(self.state.racers[racer], text) for racer, text in self.view.achievements.items()]

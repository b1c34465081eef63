"""When and where one racer races next."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from companion.app.tournaments.parties import finish_time
from companion.engine.text import counted
from companion.tournament import wording
from companion.tournament.party import heats_to_come
from companion.tournament.running_order import running_order
from companion.tournament.standings import standings
from companion.tournament.state import Lineup, Tournament


class Outlook(NamedTuple):
    """What a racer needs to know now."""

    headline: str
    detail: str = ""
    heat: Lineup | None = None
    is_due: bool = False
    """They are racing, are called, or are next."""


def heats_of(state: Tournament, racer: int) -> list[Lineup]:
    """Those that they have raced or are to race, in the order of the schedule."""
    return [
        one for one in state.lineups.values() if racer in one.lanes and one.status != "unneeded"
    ]


def outlook(state: Tournament, racer: int, tables: Mapping[int, int]) -> Outlook:
    """`tables` has the table of each heat that is known to be at one, by the heat's number."""
    if racer in state.withdrawn:
        return Outlook("You have withdrawn")
    on_now, waiting = running_order(state, tables)
    queue = on_now + waiting
    if (heat := next((one for one in queue if racer in one.lanes), None)) is None:
        return _without_a_heat(state, racer)
    number = heat.heat.number
    where = f"Heat {number}, lane {heat.lanes.index(racer) + 1}"
    if number in tables:
        return Outlook(f"Go to table {tables[number]} now", where, heat, is_due=True)
    if heat.run:
        return Outlook("You are racing now", where, heat, is_due=True)
    ahead = queue[: queue.index(heat)]
    if heat is waiting[0]:
        return Outlook("You are next", where, heat, is_due=True)
    now = datetime.now().astimezone()
    at = now + (finish_time(state) - now) * len(ahead) / heats_to_come(state)
    return Outlook(
        f"You race after {counted(len(ahead), 'heat')}", f"{where}, at about {at:%H:%M}", heat
    )


def _without_a_heat(state: Tournament, racer: int) -> Outlook:
    if not state.heats_left:
        place = next(row.place for row in standings(state) if row.racer == racer)
        return Outlook(f"You came {wording.ordinal(place or 0)}")
    for heat in (one for one in heats_of(state, racer) if one.is_open):
        return Outlook(
            f"You race in heat {heat.heat.number}", "It waits for an earlier heat.", heat
        )
    return Outlook("No race is drawn for you now", "This page will say so if you race again.")

"""What is said as a tournament's heats are called."""

from companion.app.tables.views import HeatCall
from companion.app.tournaments.views import TournamentView
from companion.engine.text import counted
from companion.tournament import party, wording
from companion.tournament.state import Lineup

_GRACE_MINUTES = 2


def is_late(tournament: TournamentView) -> bool:
    return tournament.minutes_late > _GRACE_MINUTES


def progress(tournament: TournamentView) -> str:
    state = tournament.state
    left = counted(party.heats_to_come(state), "heat")
    text = f"{state.rules.title}: {left} to go. Done at about {tournament.ends_at:%H:%M}."
    if is_late(tournament):
        text += f" That is {tournament.minutes_late:,} minutes late."
    return text


def heat_lines(tournament: TournamentView, heat: Lineup) -> list[str]:
    """Who races in which lane, and who is on deck."""
    state, number = tournament.state, heat.heat.number
    remark, names = wording.remark(state, heat), wording.lane_names(state, heat, wording.full_label)
    lines = [f"Heat {number} ({remark}):" if remark else f"Heat {number}:"]
    lines += [f"  Lane {lane}: {name}" for lane, name in enumerate(names, 1)]
    if tournament.on_deck:
        lines.append(f"{tournament.next_up}.")
    return lines


def piece_lines(call: HeatCall) -> list[str]:
    """How to set an interrupted heat up again."""
    if not (call.heat and call.heat.run):
        return []
    return ["It was interrupted.", *(f"Put {name} {where}." for name, where in call.pieces)]

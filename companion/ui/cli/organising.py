"""What the `tournament` commands share: opening a tournament, changing it, and printing it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Annotated

import typer

from companion.app.tournaments.actions import TournamentAction
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.app.tournaments.outlook import heats_of, outlook
from companion.app.tournaments.squads import squad_labels
from companion.app.tournaments.stored import StoredTournament
from companion.app.tournaments.views import achievements_in, tie_to_race_off
from companion.engine.errors import Illegal
from companion.engine.text import listed, quoted
from companion.tournament import wording
from companion.ui.cli.agreeing import once_agreed, open_log, tell
from companion.ui.cli.options import SharedOptions
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.output.tournaments import racer_record, schedule_record, standings_record
from companion.ui.terminal.calls import print_standings
from companion.ui.terminal.printing import say, write_lines
from companion.ui.terminal.tournaments import heat_line, schedule_lines

_WHICH = "Its id or title. Default: the one that changed last."
Named = Annotated[str | None, typer.Argument(metavar="[TOURNAMENT]", help=_WHICH)]
Which = Annotated[
    list[str] | None, typer.Option("--tournament", "-t", metavar="ID|TITLE", help=_WHICH)
]
Names = Annotated[list[str] | None, typer.Argument(metavar="[NAME...]")]


def only_one(which: Sequence[str] | None, named: str | None = None) -> str | None:
    """The tournament that a command line names, if it names one."""
    given = list(dict.fromkeys([*filter(None, [named]), *(which or ())]))
    if given[1:]:
        text = f"This takes one tournament, not {listed(map(quoted, given))}."
        raise Illegal(text, "several_tournaments")
    return given[0] if given else None


@contextmanager
def opened(
    shared: SharedOptions,
    which: Sequence[str] | None,
    named: str | None = None,
    *,
    writing: bool = True,
) -> Iterator[StoredTournament]:
    wanted = only_one(which, named)
    with open_log(shared, writing=writing) as log:
        yield Tournaments(log).find(wanted)


def change(
    shared: SharedOptions,
    tournament: StoredTournament,
    action: TournamentAction,
    *,
    yes: bool = False,
) -> None:
    """Later heats that the action changes are listed first. A lost result needs a yes."""
    attempt = partial(change_tournament, tournament, action)
    tell(shared, once_agreed(shared, attempt, yes=yes, topic="tournament"))
    _show_what_is_next(shared, tournament)


def show_schedule(
    shared: SharedOptions,
    tournament: StoredTournament,
    most: int | None = None,
    notes: Sequence[str] = (),
) -> None:
    if shared.as_json:
        write_json([{**schedule_record(tournament.id, tournament.state), "notes": notes}])
    else:
        write_lines(schedule_lines(tournament.state, most))


def show_racer(shared: SharedOptions, tournament: StoredTournament, racer: int) -> None:
    state = tournament.state
    if shared.as_json:
        write_json([racer_record(tournament.id, state, racer)])
        return
    headline, detail, *_ = outlook(state, racer, {})
    say(f"{wording.full_label(state.racers[racer])}: {headline}. {detail}")
    if squad := squad_labels(state, state.name(racer)):
        say(f"Squad: {listed(squad)}.")
    say(*(heat_line(state, one) for one in heats_of(state, racer)))


def show_standings(
    shared: SharedOptions, tournament: StoredTournament, *, with_achievements: bool
) -> None:
    if shared.as_json:
        write_json([standings_record(tournament.id, tournament.state)])
    else:
        print_standings(tournament.state, achievements_in(tournament) if with_achievements else {})
        _offer_race_off(tournament)


def _offer_race_off(tournament: StoredTournament) -> None:
    if tie := tie_to_race_off(tournament.state):
        say(f"To race off the tie between {tie}, use companion tournament race-off.")


def _show_what_is_next(shared: SharedOptions, tournament: StoredTournament) -> None:
    state = tournament.state
    if shared.as_json:
        show_schedule(shared, tournament)
    elif not state.heats_left:
        show_standings(shared, tournament, with_achievements=True)
    elif deck := tournament.on_deck():
        remark = wording.remark(state, deck)
        heat = f"heat {deck.heat.number}{f' ({remark})' if remark else ''}"
        say(f"On deck: {heat}, {wording.against(state, deck)}.")
        _offer_race_off(tournament)

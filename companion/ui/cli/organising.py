"""What the `tournament` commands do: ask where a yes is needed, and print what came of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from companion.app.tournaments.actions import TournamentAction
from companion.app.tournaments.drafts import draft_tournament
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.app.tournaments.stored import NeedsYes, StoredTournament
from companion.app.tournaments.views import achievements_in
from companion.engine.errors import Illegal
from companion.engine.text import counted, listed
from companion.referee.messages import Notice
from companion.store.log import Log
from companion.tournament import wording
from companion.tournament.changes import Racer, TournamentRules
from companion.tournament.rosters.racers import Roster
from companion.tournament.standings import scoring
from companion.ui.cli.options import SharedOptions
from companion.ui.cli.output.json_lines import notice_record, write_json
from companion.ui.cli.output.tournaments import schedule_record, standings_record
from companion.ui.terminal.calls import print_standings
from companion.ui.terminal.printing import print_messages, say, write_lines
from companion.ui.terminal.questions import Question, Quit, ask_alone, yes_or_no
from companion.ui.terminal.tournaments import schedule_lines

_HEATS_SHOWN = 30


@contextmanager
def opened(
    shared: SharedOptions, which: str | None, *, writing: bool = True
) -> Iterator[StoredTournament]:
    with Log(shared.log_path, writing=writing) as log, suppress(Quit):
        yield Tournaments(log).find(which)


def create(
    shared: SharedOptions, wanted: TournamentRules, racers: Sequence[Racer], roster: Roster | None
) -> None:
    """`roster` is the file that some of the racers come from. It has been shown already."""
    draft = draft_tournament(wanted, racers)
    notes = [*(roster.notes if roster else ()), *draft.notes]
    if not shared.as_json:
        if roster is None or len(racers) > len(roster.entries):
            names = [racer.name for racer in draft.preview().racers]
            say(f"{counted(len(names), 'racer')}: {listed(names)}.")
        say(*draft.notes)
    with Log(shared.log_path) as log:
        tournament = Tournaments(log).create(draft)
        show_schedule(shared, tournament, _HEATS_SHOWN, notes)
        if not shared.as_json:
            begin = f"This is tournament {tournament.id}. Begin with tournament next."
            say(scoring(tournament.state), begin)


def change(
    shared: SharedOptions,
    tournament: StoredTournament,
    action: TournamentAction,
    *,
    yes: bool = False,
) -> None:
    """Later heats that the action changes are listed first. A lost result needs a yes."""
    agreed: Sequence[wording.AffectedHeat] = ()
    while True:
        try:
            done = change_tournament(tournament, action, agreed)
            break
        except NeedsYes as stopped:
            tell(shared, stopped.notice())
            agreed = stopped.affected
            if not (yes or shared.can_ask) and any(heat.was_begun for heat in agreed):
                raise
        if (
            not yes
            and shared.can_ask
            and ask_alone(Question("Go ahead?", "no", "", yes_or_no)) == "no"
        ):
            raise Illegal("Nothing has changed.")
    tell(shared, done)
    _show_what_is_next(shared, tournament)


def tell(shared: SharedOptions, notice: Notice) -> None:
    if shared.as_json:
        write_json([notice_record(notice)])
    else:
        print_messages([notice])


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


def show_standings(
    shared: SharedOptions, tournament: StoredTournament, *, with_achievements: bool
) -> None:
    if shared.as_json:
        write_json([standings_record(tournament.id, tournament.state)])
    else:
        print_standings(tournament.state, achievements_in(tournament) if with_achievements else {})


def _show_what_is_next(shared: SharedOptions, tournament: StoredTournament) -> None:
    state = tournament.state
    if shared.as_json:
        show_schedule(shared, tournament)
    elif not state.heats_left:
        show_standings(shared, tournament, with_achievements=True)
    elif deck := tournament.on_deck():
        say(f"On deck: heat {deck.heat.number}, {wording.against(state, deck)}.")

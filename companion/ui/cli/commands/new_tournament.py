"""`tournament new`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Annotated

import typer

from companion.app import seasons
from companion.app.tournaments import parties
from companion.app.tournaments.drafts import (
    Draft,
    by_racer,
    draft_tournament,
    names_when_entered,
    racing_of,
)
from companion.app.tournaments.finding import Tournaments
from companion.catalogue import DEFAULT_GAME
from companion.engine.errors import Illegal
from companion.engine.text import counted, listed
from companion.store.log import Log
from companion.tournament.changes import Entered, Format, Racer, TournamentRules
from companion.tournament.lookup import find_racer
from companion.tournament.rosters.racers import Roster
from companion.tournament.standings import scoring
from companion.tournament.state import Tournament
from companion.ui.cli.agreeing import names_as_meant, once_agreed
from companion.ui.cli.house_rules import left_out_notes, notes_on_field
from companion.ui.cli.options import FOR_THE_LOG, SharedOptions, Yes, with_options
from companion.ui.cli.organising import Names, show_schedule
from companion.ui.cli.racer_options import RacerDetails, with_racer_details
from companion.ui.cli.roster_options import RosterFile, with_roster
from companion.ui.cli.setting_options import GivenSettings, game_named, with_settings
from companion.ui.terminal.printing import say
from companion.ui.terminal.questions import Quit
from companion.ui.text.parties import party_plan

_HEATS_SHOWN = 30


@with_options(*FOR_THE_LOG)
@with_settings("tournament")
@with_roster
@with_racer_details
def new(
    shared: SharedOptions,
    roster: RosterFile | None,
    settings: GivenSettings,
    details: RacerDetails,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    names: Names = None,
    game: Annotated[str, typer.Option("--game", metavar="GAME")] = DEFAULT_GAME,
    form: Annotated[Format | None, typer.Option("--format", help="Default: lanes.")] = None,
    lanes: Annotated[int | None, typer.Option(metavar="K", min=2, help="Racers in a heat.")] = None,
    runs: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="In each lane.")] = 1,
    races: Annotated[
        int | None,
        typer.Option("--races", "--rounds", metavar="N", min=1, max=200, help="For each racer."),
    ] = None,
    final: Annotated[int, typer.Option(metavar="N", min=0, help="A final for the best N.")] = 0,
    minutes: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=1440, help="A party that fits this time.")
    ] = None,
    by_group: Annotated[bool, typer.Option("--by-group", help="Each group races alone.")] = False,
    third_place: Annotated[bool, typer.Option("--third-place", help="Race for it.")] = False,
    best_of: Annotated[
        int, typer.Option(metavar="N", min=1, max=99, help="For a knockout's pairings.")
    ] = 1,
    race_off: Annotated[
        bool, typer.Option("--race-off", help="Race off ties for a medal or the final.")
    ] = False,
    shuffle: Annotated[
        bool | None, typer.Option(help="Draw lots. Default: for a party or a season's night.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Makes the lots repeatable.")
    ] = None,
    season: Annotated[str | None, typer.Option(metavar="TITLE", help="It counts for this.")] = None,
    absent: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="On the list, but not here yet.")
    ] = None,
    yes: Yes = False,
) -> None:
    """Start a tournament. The order of the names is the seeding."""
    chosen = game_named(game)
    racing, house_rules = racing_of(chosen), settings.house_rules(chosen)
    if minutes and (form or lanes or races or final or runs > 1):
        raise Illegal(
            "With --minutes the heats are chosen for you: leave the format's options out."
        )
    with house_rules.naming_files(), suppress(Quit):
        read = roster.read(shared, asks=not yes) if roster else None
        racers = [*details.racers(names or ()), *(read.racers if read else ())]
        away = _find_all(racers, absent or ())
        agreed = _agree_to_season(shared, season, yes=yes) if season is not None else ()
        racers = _as_meant(shared, racers) if shared.can_ask and not yes else racers
        present = [racer for index, racer in enumerate(racers) if index not in away]
        expected, named = [racers[index] for index in sorted(away)], [one.name for one in racers]
        entered = names_when_entered(racers)
        notes = left_out_notes(house_rules, entered)
        given = by_racer(
            chosen, details.with_squads(shared, chosen, named, house_rules.given), racers
        )
        if minutes:
            wanted = _party(parties.party_rules(chosen, len(present), minutes, given), given)
        else:
            # These two make sense only in a knockout, so they ask for one unless there is a final.
            is_knockout = (third_place or best_of > 1) and not (final or by_group)
            form = form or ("single" if is_knockout else "lanes")
            lanes = lanes or (racing.lanes if form == "lanes" and best_of == 1 else 2)
            wanted = TournamentRules(title, chosen.key, given, form, lanes, runs, races, final)
        wanted = replace(
            wanted,
            title=title,
            by_group=by_group,
            third_place=third_place or wanted.third_place,
            best_of=best_of,
            ties="race if level" if race_off else wanted.ties,
        )
        draws_lots = bool(minutes or season) if shuffle is None else shuffle
        draft = draft_tournament(wanted, present, expected, Random(seed) if draws_lots else None)
        notes += notes_on_field(chosen, draft.rules.settings, entered)
        _create(shared, draft._replace(notes=[*draft.notes, *notes]), read, season, agreed)


def _party(proposed: TournamentRules, given: dict[str, object]) -> TournamentRules:
    """A setting on the command line counts, even one that a party would choose itself."""
    return replace(proposed, settings=proposed.settings | given)


def _find_all(racers: list[Racer], typed: Sequence[str]) -> set[int]:
    """The places in the list of those whose names or numbers are typed."""
    listing = Tournament(TournamentRules("", "", {}, "lanes", 2)).after([Entered(tuple(racers))])
    return {find_racer(listing, name) for name in typed}


def _as_meant(shared: SharedOptions, racers: list[Racer]) -> list[Racer]:
    with Log(shared.log_path, writing=False) as log:
        names = names_as_meant(shared, log, [racer.name for racer in racers])
    return [racer._replace(name=name) for racer, name in zip(racers, names, strict=True)]


def _agree_to_season(shared: SharedOptions, title: str, *, yes: bool) -> Sequence[str]:
    def check(log: Log, agreed: Sequence[str]) -> Sequence[str]:
        seasons.check_season(log, title, agreed)
        return agreed

    with Log(shared.log_path, writing=False) as log:
        return once_agreed(shared, partial(check, log), yes=yes)


def _create(
    shared: SharedOptions,
    draft: Draft,
    roster: Roster | None,
    season: str | None,
    agreed: Sequence[str],
) -> None:
    """`roster` is the file that some of the racers come from. It has been shown already."""
    notes = [*draft.notes, *([party_plan(draft)] if draft.rules.minutes else [])]
    with Log(shared.log_path) as log:
        with log.transaction():
            tournament = Tournaments(log).create(draft)
            if season is not None:
                notes.append(seasons.join_season(log, tournament, season, agreed))
        state = tournament.state
        if not shared.as_json:
            if roster is None or len(state.racers) != len(roster.entries):
                names = [racer.name for racer in state.racers]
                say(f"{counted(len(names), 'racer')}: {listed(names)}.")
            say(*notes)
        show_schedule(shared, tournament, _HEATS_SHOWN, [*(roster.notes if roster else ()), *notes])
        if not shared.as_json:
            say(scoring(state), f"This is tournament {tournament.id}. Begin with tournament next.")

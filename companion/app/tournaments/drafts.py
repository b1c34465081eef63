"""Checking and scheduling a tournament before it is saved."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import Illegal, Unreadable
from companion.engine.game import AnyGame
from companion.engine.odds import seat_names
from companion.engine.racing import Racing
from companion.engine.seats import Seats
from companion.engine.text import listed
from companion.games import REGISTRY, find_game
from companion.tournament import decisions
from companion.tournament.changes import Change, Racer, TournamentRules
from companion.tournament.rosters.choices import NO_CHOICES, Choices
from companion.tournament.rosters.files import LARGEST_FILE
from companion.tournament.rosters.racers import Roster, read_roster
from companion.tournament.scheduling.planner import replan
from companion.tournament.state import Tournament

_TITLES = Seats("tournament", 0, 1, ("Cup",), "")


class Draft(NamedTuple):
    """A tournament that is checked and scheduled, but not yet in the log."""

    rules: TournamentRules
    changes: Sequence[Change]
    """Its racers and its heats."""
    notes: Sequence[str]
    """What the organiser should know, such as two racers with one name."""

    def preview(self) -> Tournament:
        return Tournament(self.rules).after(self.changes)


def race_games() -> list[str]:
    """The keys of the games that a tournament can be held in."""
    return [key for key in REGISTRY if find_game(key).racing]


def racing_of(game: AnyGame) -> Racing:
    if game.racing is None:
        raise Illegal(f"{game.title} is no race: use {listed(race_games(), 'or')}.", "no_race")
    return game.racing


def read_roster_file(file: Path, choices: Choices = NO_CHOICES) -> Roster:
    try:
        with file.open("rb") as stream:
            return read_roster(stream.read(LARGEST_FILE + 1), file.name, choices)
    except OSError as error:
        raise Unreadable(
            f"The roster {file} cannot be read: {error.strerror}.", "cannot_read"
        ) from None


def check_racers(racers: Sequence[Racer]) -> list[str]:
    """What to point out about a new tournament's racers. Raises `Refused` for a bad name."""
    return decisions.enter(Tournament(TournamentRules("", "", {}, "lanes", 2)), racers)[1]


def draft_tournament(wanted: TournamentRules, racers: Sequence[Racer]) -> Draft:
    """Raises `Refused` if the rules do not fit the game, the format or the racers."""
    game = find_game(wanted.game)
    racing_of(game)
    entries, notes = decisions.enter(Tournament(wanted), racers)
    if len(racers) < 2:
        raise Illegal("A tournament needs two racers or more.", "too_few_racers")
    _check_format(game, wanted)
    settings = game.settings.read(wanted.settings)
    for size in (2, wanted.lanes):
        game.start(settings, seat_names("Lane", size))
    rules = replace(wanted, title=_TITLES.check_name(wanted.title, ()), settings=settings.data())
    return Draft(rules, replan(Tournament(rules), entries), notes)


def _check_format(game: AnyGame, rules: TournamentRules) -> None:
    if rules.lanes > game.seats.most:
        raise Illegal(f"{game.title} takes {game.seats.most} in a heat.", "too_many_lanes")
    if rules.lanes > 2 and rules.format in ("round-robin", "double"):
        raise Illegal(
            f"{rules.format} has heats of two: for more, use lanes, swiss or single.",
            "heats_of_two",
        )
    if rules.format != "lanes" and (rules.runs > 1 or (rules.races and rules.format != "swiss")):
        raise Illegal(f"{rules.format} fixes how often each races.", "fixed_races")

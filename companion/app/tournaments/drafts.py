"""Checking and scheduling a tournament before it is saved."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from companion.app.tournaments.squads import checked_squad, without_squads
from companion.catalogue import find_game, load_all
from companion.engine.errors import Illegal, Unreadable
from companion.engine.game import AnyGame
from companion.engine.odds import seat_names
from companion.engine.racing import Racing
from companion.engine.seats import Seats
from companion.engine.text import fold, listed
from companion.tournament import decisions
from companion.tournament.changes import (
    RULES_VERSION,
    Change,
    Entered,
    Expected,
    Racer,
    SquadChosen,
    TournamentRules,
)
from companion.tournament.ranking import places_in_final
from companion.tournament.rosters.choices import NO_CHOICES, Choices
from companion.tournament.rosters.files import LARGEST_FILE
from companion.tournament.rosters.racers import Roster, read_roster
from companion.tournament.scheduling.planner import replan
from companion.tournament.state import Tournament

_TITLES = Seats("tournament", 0, 1, ("Cup",), "")
_MOST_NAMED = 6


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
    return [game.key for game in load_all().games if game.racing]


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


def draft_tournament(
    wanted: TournamentRules,
    racers: Sequence[Racer],
    absent: Sequence[Racer] = (),
    lots: Random | None = None,
) -> Draft:
    """Raises `Refused` if the rules do not fit the game, the format or the racers.

    The `absent` are on the list, but have not come yet. With `lots`, those replace the seeding.
    """
    game = find_game(wanted.game)
    racing_of(game)
    if game.seats.least > 2:
        raise Illegal(
            f"{game.title} needs {game.seats.least} players, but a heat may have just two."
        )
    _check_groups(wanted, [*racers, *absent])
    entries, notes = decisions.enter(Tournament(wanted), [*racers, *absent])
    if len(racers) < 2:
        raise Illegal("A tournament needs two racers or more.", "too_few_racers")
    everybody = Tournament(wanted).after(entries).racers
    entries = [Entered(tuple(everybody[: len(racers)]))]
    shared, squads = without_squads(game, by_racer(game, wanted.settings, everybody))
    title, state = _TITLES.check_name(wanted.title, ()), Tournament(wanted).after(entries)
    rules = replace(wanted, title=title, settings=shared, version=RULES_VERSION)
    if rules.by_group:
        rules = replace(rules, final=rules.final or len(state.groups))
        notes += _about_groups(state.after([rules]))
    if lots:
        rules = replace(rules, lots=tuple(lots.sample(range(len(racers)), len(racers))))
    _check_format(game, rules)
    settings = game.settings.read(shared)
    for size in (2, rules.lanes):
        game.start(settings, seat_names("Lane", size))
    for name in settings.named_players():
        game.start(settings, seat_names("Lane", 2, [name]))
    entries += [Expected(tuple(everybody[len(racers) :]))] if absent else []
    entries += _chosen_squads(rules, everybody, squads)
    return Draft(rules, replan(Tournament(rules), entries), notes)


def by_racer(
    game: AnyGame, given: Mapping[str, object], racers: Sequence[Racer]
) -> dict[str, object]:
    """The settings, with numbers that are in the order of the racers tied to their names."""
    settings = game.settings.read(given)
    if not (keys := settings.per_player().keys() & given.keys()):
        return dict(given)
    names = names_when_entered(racers)
    bots = [bot for bot in game.bots(settings, ()) if bot in settings.named_players()]
    stored = settings.tied_to_names((*names, *bots)).data()
    return {**given, **{key: stored[key] for key in keys}}


def as_entered(racers: Sequence[Racer]) -> list[Racer]:
    """As a tournament would list them. The second racer of one name gets a number after it."""
    empty = Tournament(TournamentRules("", "", {}, "lanes", 2))
    return empty.after(decisions.enter(empty, racers)[0]).racers


def names_when_entered(racers: Sequence[Racer]) -> list[str]:
    return [racer.name for racer in as_entered(racers)]


def _chosen_squads(
    rules: TournamentRules, racers: Sequence[Racer], squads: Mapping[str, object]
) -> Iterator[SquadChosen]:
    names = {fold(racer.name): racer.name for racer in racers}
    for owner, squad in squads.items():
        if fold(owner) not in names:
            raise Illegal(f"There is a squad for {owner}, who is not among the racers.")
        yield SquadChosen(name := names[fold(owner)], checked_squad(rules, name, squad))


def _check_groups(rules: TournamentRules, racers: Sequence[Racer]) -> None:
    if rules.by_group and (without := [racer.name for racer in racers if not racer.group]):
        who = f"{listed(without)} {'has' if len(without) == 1 else 'have'}"
        who = who if len(without) < _MOST_NAMED else f"{len(without):,} racers have"
        raise Illegal(f"Each group is to race alone, but {who} no group.", "no_groups")


def _about_groups(state: Tournament) -> list[str]:
    if len(state.groups) < 2:
        raise Illegal("Each group is to race alone, but there is only one group.", "no_groups")
    each = places_in_final(state)
    best, go = ("The best", "goes") if each == 1 else (f"The best {each}", "go")
    return [
        f"{best} of each of the {len(state.groups)} groups {go} to the final.",
        *(
            f"{state.name(racers[0])} is alone in {group}, and so has no heat before the final."
            for group, racers in state.groups.items()
            if len(racers) == 1
        ),
    ]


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
    if rules.third_place and not (rules.format == "single" or rules.final):
        raise Illegal("A race for third place needs a single knockout, or a final.")
    if rules.best_of > 1 and not (rules.format in ("single", "double") or rules.final):
        raise Illegal(f"Best of {rules.best_of} needs a knockout, or a final.")
    if rules.best_of > 1 and rules.lanes > 2:
        raise Illegal(f"Best of {rules.best_of} is for heats of two.", "too_many_lanes")
    if rules.best_of % 2 == 0:
        raise Illegal(f"Best of {rules.best_of} could end level: choose an odd number.")

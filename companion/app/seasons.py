"""Seasons in the log: beginning one, choosing its nights, and working out its table."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from companion.app.records.changes import (
    RecordChanges,
    SeasonBegun,
    SeasonChosen,
    read_record_changes,
    save_change,
)
from companion.app.records.names import PlayerNames
from companion.app.tournaments.finding import Tournaments, damage_in
from companion.app.tournaments.stored import StoredTournament
from companion.engine.agreement import Consequence, check_agreed
from companion.engine.errors import Illegal, Unreadable
from companion.engine.seats import Seats
from companion.engine.text import fold, listed, quoted
from companion.store.errors import LogError
from companion.store.log import Log
from companion.tournament.seasons import (
    NightPlaces,
    SeasonRules,
    SeasonStanding,
    season_standings,
)
from companion.tournament.standings import standings

_TITLES = Seats("season", 0, 1, ("Winter league",), "")


class Night(NamedTuple):
    """One tournament of a season."""

    id: int
    title: str
    started_at: datetime


class Season(NamedTuple):
    """A season with its nights, oldest first, and its table."""

    title: str
    rules: SeasonRules
    nights: Sequence[Night]
    """Those that are over. Only they count."""
    unfinished: Sequence[Night]
    standings: Sequence[SeasonStanding]
    failures: Sequence[LogError]


def season_titles(log: Log) -> list[str]:
    """Oldest first."""
    return [one.title for one in _begun(read_record_changes(log)).values()]


def begin_season(log: Log, title: str, rules: SeasonRules) -> str:
    title = _TITLES.check_name(title, ())
    with log.transaction():
        if fold(title) in map(fold, season_titles(log)):
            raise Illegal(f"There is a season {quoted(title)} already.", "season_exists")
        save_change(log, f"beginning the season {title}", SeasonBegun(title, *rules))
    return f"The season {title} has begun. {rules.describe()}"


def season_of(log: Log, tournament: StoredTournament) -> str:
    """The title of the season that it belongs to, or "" if there is none."""
    changes = read_record_changes(log)
    begun = _begun(changes).get(_chosen(changes).get(tournament.uuid, ""))
    return begun.title if begun else ""


def check_season(log: Log, title: str, agreed: Sequence[str]) -> None:
    """Raises `NeedsYes` if there is no such season yet, since it would then be begun."""
    titles = season_titles(log)
    if fold(_TITLES.check_name(title, ())) not in map(fold, titles):
        others = f" The log has {listed(map(quoted, titles))}." if titles else ""
        text = f"It would be begun, with the usual points.{others}"
        check_agreed(f"There is no season {quoted(title)}.", [Consequence(text)], agreed)


def join_season(log: Log, tournament: StoredTournament, title: str, agreed: Sequence[str]) -> str:
    with log.transaction():
        check_season(log, title, agreed)
        if fold(title) not in map(fold, season_titles(log)):
            begin_season(log, title, SeasonRules())
        title, name = _find(read_record_changes(log), title).title, tournament.state.rules.title
        if (before := season_of(log, tournament)) == title:
            return f"{name} is a night of {title} already."
        save_change(log, f"adding {name} to {title}", SeasonChosen(tournament.uuid, title))
    return f"{name} is a night of {title}{f', and no longer of {before}' if before else ''}."


def leave_season(log: Log, tournament: StoredTournament) -> str:
    name = tournament.state.rules.title
    with log.transaction():
        if not (title := season_of(log, tournament)):
            raise Illegal(f"{name} is in no season.")
        save_change(log, f"taking {name} out of {title}", SeasonChosen(tournament.uuid, ""))
    return f"{name} no longer counts for {title}."


def read_season(log: Log, title: str | None = None) -> Season:
    """Without a title, the season that was begun or given a night last."""
    changes = read_record_changes(log)
    begun, chosen, names = _find(changes, title), _chosen(changes), PlayerNames(changes)
    own = [one for one in Tournaments(log).all() if chosen.get(one.uuid) == fold(begun.title)]
    failures = [*filter(None, map(damage_in, own)), *changes.damaged]
    own = sorted((one for one in own if not damage_in(one)), key=lambda one: one.started_at)
    over = [one for one in own if not one.state.heats_left]
    rules = SeasonRules(begun.points, begun.best)
    return Season(
        begun.title,
        rules,
        list(map(_night, over)),
        [_night(one) for one in own if one not in over],
        season_standings(rules, [_places(one, names) for one in over]),
        failures,
    )


def _begun(changes: RecordChanges) -> dict[str, SeasonBegun]:
    """By folded title. If two logs have been joined, the older of two with one title stands."""
    found: dict[str, SeasonBegun] = {}
    for one in changes.of_kind(SeasonBegun):
        found.setdefault(fold(one.title), one)
    return found


def _chosen(changes: RecordChanges) -> dict[str, str]:
    """The folded title of each tournament's season, by the tournament's UUID."""
    return {one.tournament: fold(one.season) for one in changes.of_kind(SeasonChosen)}


def _find(changes: RecordChanges, title: str | None) -> SeasonBegun:
    if not (begun := _begun(changes)):
        raise Unreadable("There is no season yet.", "no_seasons")
    title = _title_changed_last(changes, begun) if title is None else title
    if fold(title) not in begun:
        titles = listed((quoted(one.title) for one in begun.values()), "or")
        raise Unreadable(f"There is no season {quoted(title)}.", expected=titles)
    return begun[fold(title)]


def _title_changed_last(changes: RecordChanges, begun: dict[str, SeasonBegun]) -> str:
    titles = []
    for one in changes.standing:
        match one.change:
            case SeasonBegun(title=title) | SeasonChosen(season=title):
                titles.append(title)
    return next(title for title in reversed(titles) if fold(title) in begun)


def _night(tournament: StoredTournament) -> Night:
    return Night(tournament.id, tournament.state.rules.title, tournament.started_at)


def _places(tournament: StoredTournament, names: PlayerNames) -> NightPlaces:
    """Somebody who raced under two names has the better place."""
    state = tournament.state
    players = names.players([racer.name for racer in state.racers], tournament.decisions[0].at)
    return {players[state.name(row.racer)]: row.place for row in reversed(standings(state))}

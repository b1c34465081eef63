"""Every result that counts, oldest first: games, and tournaments' heats as those now have them.

A tournament that has not changed is taken from a cache, rather than replayed.
"""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from companion.app.records import cache
from companion.engine.game import AnyGame
from companion.store import summaries, tournaments
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.summaries import Summary
from companion.table.match import Match

Counted = tuple[Any, list[int], list[Any]]
"""A tournament's newest row, all its games' ids, and the heats that count, as plain tuples."""


def counted_games(
    log: Log, kinds: Collection[str], find_game: Callable[[str], AnyGame], file: Path
) -> tuple[list[Summary], list[LogError]]:
    """Also gives the failures of those that had to be left out."""
    failures, counted = list[LogError](), list[Summary]()
    events = _tournaments(log, file, failures).values()
    loose = set(summaries.game_ids(log)).difference(*(ids for _, ids, _ in events))
    found = [Summary(*heat) for *_, heats in events for heat in heats]
    for one in found + _readable(log, loose, failures):
        try:
            if one.game in kinds:
                counted.append(_so_far(log, one, find_game) if one.places is None else one)
        except LogError as failure:
            failures.append(failure)
    return sorted(counted, key=lambda one: one.at), failures


def _so_far(log: Log, unfinished: Summary, find_game: Callable[[str], AnyGame]) -> Summary:
    match = Match.load(log, log.saved_game(unfinished.id).record, find_game, playing=False)
    return unfinished._replace(figures=match.game.figures(match.head.state))


def _readable(log: Log, ids: Collection[int], failures: list[LogError]) -> list[Summary]:
    found = list(summaries.summaries(log, ids))
    failures += (one for one in found if isinstance(one, LogError))
    return [one for one in found if isinstance(one, Summary)]


def _tournaments(log: Log, file: Path, failures: list[LogError]) -> dict[str, Counted]:
    mark, known = cache.load(file) or (None, dict[str, Counted]())
    changed = summaries.games_changed_since(log, mark) if known else None
    events, is_new = dict[str, Counted](), False
    for number, uuid in tournaments.tournaments(log):
        newest, old = tournaments.newest_decision(log, number), known.get(uuid)
        if old and changed is not None and old[0] == newest and changed.isdisjoint(old[1]):
            events[uuid] = old
            continue
        try:
            events[uuid], is_new = (newest, *_heats(log, (number, uuid), failures)), True
        except LogError as failure:
            failures.append(failure)
    heats = sum(len(heats) for *_, heats in events.values())
    if is_new and not failures and heats >= cache.WORTH_CACHING:
        cache.save(file, (summaries.newest_mark(log), events))
    return events


def _heats(
    log: Log, identity: tuple[int, str], failures: list[LogError]
) -> tuple[list[int], list[Any]]:
    """A rerun, a correction or a rename overrules what a heat's game says."""
    from companion.app.tournaments.stored import Meeting

    state, heats = Meeting(log, identity).state, list[Summary]()
    ids = summaries.game_ids(log, {run.game for runs in state.runs.values() for run in runs})
    games = {game.uuid: game for game in _readable(log, ids, failures)}
    for run in (lineup.run for lineup in state.lineups.values() if lineup.run):
        racers, game = list(map(state.name, run.lanes)), games.get(run.game)
        places = [list(map(state.name, place)) for place in run.places]
        if game and places:
            names = zip(game.names, racers, strict=True)
            figures = {new: game.figures.get(old, {}) for old, new in names}
            heats.append(game._replace(names=racers, places=places, figures=figures))
        elif game or places:
            heats.append(game or Summary(0, "", state.rules.game, run.at, racers, places, {}))
    return ids, list(map(tuple, heats))

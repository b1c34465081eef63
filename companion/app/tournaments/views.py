"""How a tournament stands. Every output is drawn from this one view."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from companion.app.tournaments.parties import finish_time
from companion.app.tournaments.stored import StoredTournament
from companion.catalogue import find_logged_game
from companion.engine.text import listed
from companion.store.errors import LogError
from companion.store.summaries import game_ids, summaries
from companion.tournament.achievements import achievements
from companion.tournament.scheduling.race_offs import race_off_on_offer
from companion.tournament.standings import Standing, standings
from companion.tournament.state import Lineup, Tournament
from companion.tournament.wording import against


class TournamentView(NamedTuple):
    """A tournament, with all that takes time to work out about it."""

    id: int
    state: Tournament
    standings: Sequence[Standing]
    on_deck: Lineup | None
    ends_at: datetime
    """Our estimate, in local time."""
    minutes_late: int
    """How far that is past the time which a party was given."""
    achievements: Mapping[int, str]
    """For each racer, once it is over."""
    undoable: tuple[int, str] | None = None
    """The number and the label of the newest row that the organiser entered."""

    @property
    def next_up(self) -> str:
        """What follows the heat that is called or under way, in words."""
        if self.on_deck:
            return f"On deck: {against(self.state, self.on_deck)}"
        if self.state.heats_left:
            return "The other heats are under way"
        return "That was the last heat"


def view_of_tournament(
    tournament: StoredTournament, called: Lineup | None = None, *, finds_on_deck: bool = True
) -> TournamentView:
    """Finding the heat on deck takes the log's lock for a moment, to see who is at a table."""
    state = tournament.state
    ends_at, late = finish_time(state), 0
    if state.rules.minutes is not None:
        late = int((ends_at - tournament.started_at).total_seconds() // 60) - state.rules.minutes
    return TournamentView(
        tournament.id,
        state,
        standings(state),
        tournament.on_deck(called) if finds_on_deck else None,
        ends_at,
        max(late, 0),
        achievements_in(tournament),
        (last[0], last[1].label) if (last := tournament.last_entered()) else None,
    )


def tie_to_race_off(state: Tournament) -> str:
    """The racers of each tie that could be raced off now, in words. Empty if there is none."""
    _, ties = race_off_on_offer(state) or ("", [])
    return ", and between ".join(listed(map(state.name, racers)) for racers in ties)


def achievements_in(tournament: StoredTournament) -> dict[int, str]:
    """Something for each racer to be proud of. There are none until the last heat is over."""
    state, log = tournament.state, tournament.log
    if state.heats_left:
        return {}
    racing = find_logged_game(state.rules.game).racing
    totals = defaultdict[int, Counter[str]](Counter)
    runs = {one.run.game: one.run for one in state.lineups.values() if one.run and one.run.game}
    for game in summaries(log, game_ids(log, runs)):
        if not isinstance(game, LogError) and len(game.names) == len(runs[game.uuid].lanes):
            for racer, name in zip(runs[game.uuid].lanes, game.names, strict=True):
                totals[racer].update(game.figures.get(name, {}))
    return achievements(state, totals, racing.feats if racing else {})

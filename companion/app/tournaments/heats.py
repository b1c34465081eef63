"""A tournament's heat as a game: opening it, and keeping the standings in step with it."""

from companion.app.games import new_setup, read_game, resume_game, start_game
from companion.app.tournaments.operations import heat_changed
from companion.app.tournaments.squads import heat_settings
from companion.app.tournaments.stored import StoredTournament
from companion.catalogue import find_game
from companion.engine.agreement import Consequence, NeedsYes
from companion.engine.errors import Illegal
from companion.referee.match import Match
from companion.referee.messages import Notice
from companion.referee.views import Series
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.rows import timestamp
from companion.tournament import decisions, lookup
from companion.tournament.changes import Change, Decision, Places, Raced
from companion.tournament.consequences import affected_heats
from companion.tournament.state import Lineup, Tournament, series_wins


def open_heat(tournament: StoredTournament, called: Lineup, seed: int | None) -> Match:
    """Its game, carried on if it was begun. A new game and the note of it are saved as one.

    A heat whose game is damaged starts again.
    """
    log, number = tournament.log, called.heat.number
    is_lost = isinstance(game_so_far(log, called), Notice)
    with log.transaction():
        state = tournament.state
        lineup = state.lineups.get(number)
        if not lineup or lineup.lanes != called.lanes or not lineup.is_open:
            raise heat_changed(number)
        if lineup.run is None or (is_lost and lineup.run == called.run):
            names = list(map(state.name, lineup.racers))
            setup = new_setup(find_game(state.rules.game), names, heat_settings(state, names))
            seed = None if seed is None else seed * 1_000_003 + len(tournament.decisions)
            match = start_game(log, setup, seed)
            begun = Raced(number, lineup.racers, (), match.uuid)
            tournament.decide(f"heat {number}", lambda now: [begun])
            return match
    return resume_game(log, log.id_of(lineup.run.game))


def game_so_far(log: Log, heat: Lineup) -> Match | Notice | None:
    """The game of a heat that was interrupted, or a notice that it is damaged."""
    try:
        return read_game(log, log.id_of(heat.run.game)) if heat.run else None
    except LogError as failure:
        if failure.code != "log_damaged":
            raise
        return Notice("heat", f"{failure} So heat {heat.heat.number} starts again.")


def heat_of(state: Tournament, game_uuid: str) -> Lineup | None:
    """The heat that this game counts for."""
    own = (one for one in state.lineups.values() if one.run and one.run.game == game_uuid)
    return next(own, None)


def differences(state: Tournament, match: Match) -> list[Notice]:
    """Say so if the tournament does not have a heat as its game stands."""
    if (lineup := heat_of(state, match.uuid)) is None or lineup.run is None:
        return [_no_longer_counts(state)]
    number = lineup.heat.number
    if _places(match, lineup) == lineup.run.places:
        return []
    if lineup.run.places:
        return [
            Notice("heat", f"The standings have another result for heat {number}, and keep it.")
        ]
    text = f"This result is not in the standings yet. It is entered when heat {number} is called."
    return [Notice("heat", text)]


def enter_result(tournament: StoredTournament, match: Match) -> list[Notice]:
    """Make the tournament agree with how a heat's game stands, also after an undo or a fix."""
    state = tournament.state
    if (lineup := heat_of(state, match.uuid)) is None:
        return [_no_longer_counts(state)]
    assert lineup.run is not None
    number, places = lineup.heat.number, _places(match, lineup)
    if places == lineup.run.places:
        return []
    is_tied = bool(places and decisions.undecided(state, lineup, places))
    affected: list[Consequence] = []

    def changes_for(now: Tournament) -> list[Change]:
        if is_tied:
            return decisions.void(now, lineup)
        return decisions.record(now, lookup.find_heat(now, number), places, match.uuid)

    def keep_later_results(before: Tournament, after: Tournament) -> None:
        affected.extend(affected_heats(before, after, number))
        if any(heat.always_needs_yes for heat in affected):
            raise NeedsYes("", affected)

    try:
        tournament.decide(f"heat {number}", changes_for, keep_later_results)
    except NeedsYes as stopped:
        text = f"Heat {number} keeps its old result, since later heats were run on it."
        return [Notice("heat", text, stopped.texts, {"heat": number}, code="heat_keeps_result")]
    if not places:
        return [Notice("heat", f"Heat {number} is open again.")]
    text = f"Heat {number} is in the standings."
    if is_tied:
        text = f"A tie decides nothing in a knockout, so heat {number} is raced again."
    return [Notice("heat", text, tuple(heat.text for heat in affected))]


def put_heat_back(tournament: StoredTournament, match: Match) -> Notice:
    """For a heat that was started by mistake. Its game no longer counts."""
    with tournament.log.transaction():
        if (lineup := heat_of(tournament.state, match.uuid)) is None or not lineup.is_open:
            raise Illegal("Only a heat that is under way can be put back.")
        number = lineup.heat.number
        rows = [
            row
            for row, decision in enumerate(tournament.decisions, 1)
            if any(isinstance(one, Raced) and one.game == match.uuid for one in decision.changes)
        ]
        if match.head.number or rows[1:]:
            tournament.decide(
                f"putting heat {number} back", lambda now: decisions.void(now, lineup)
            )
        else:
            tournament.append(Decision(timestamp(), "", undoes=rows[0]))
    return Notice("tournament", f"Heat {number} is put back, and has not been raced.")


def series_of_heat(state: Tournament, lineup: Lineup) -> Series | None:
    """How the series of a finished heat stands, if it is in one."""
    if lineup.heat.best_of == 1 or lineup.status != "played":
        return None
    wins = series_wins([*(state.lineups[number] for number in lineup.heat.earlier), lineup])
    by_name = {state.name(racer): wins[racer] for racer in lineup.racers}
    return Series(by_name, wins.total(), lineup.heat.best_of)


def _no_longer_counts(state: Tournament) -> Notice:
    return Notice("heat", f"This game no longer counts in {state.rules.title}.")


def _places(match: Match, lineup: Lineup) -> Places:
    """Without the bots. Racers whom the game does not place share the last place."""
    outcome = match.game.outcome(match.head.state)
    if outcome is None:
        return ()
    unplaced = dict(zip(match.names, lineup.racers, strict=True))
    places = [tuple(unplaced.pop(n) for n in place if n in unplaced) for place in outcome.places]
    return tuple(filter(None, (*places, tuple(unplaced.values()))))

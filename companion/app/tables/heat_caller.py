"""One table's part in a tournament."""

import secrets

from companion.app.games import read_game
from companion.app.tables.views import HeatCall
from companion.app.tournaments.actions import TournamentAction
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.heats import enter_result, open_heat
from companion.app.tournaments.operations import change_tournament, heat_changed
from companion.app.tournaments.stored import NeedsYes
from companion.app.tournaments.views import TournamentView, view_of_tournament
from companion.engine.errors import Illegal
from companion.referee.match import Match
from companion.referee.messages import Message, Notice
from companion.store.errors import LogError
from companion.store.log import Log
from companion.tournament.state import Lineup, Tournament
from companion.tournament.wording import AffectedHeat


class HeatCaller:
    """Calls heat after heat to one table, and enters their results."""

    def __init__(self, log: Log, tournament_id: int) -> None:
        self._tournament = Tournaments(log).find(str(tournament_id))
        self.call: HeatCall | None = None
        """None while a heat is being raced."""
        self.racing: Lineup | None = None
        self.view: TournamentView = view_of_tournament(self._tournament)
        self._waiting: TournamentAction | None = None
        """The action that needs a yes."""
        self._may_have_result = True
        """False while the game is under way, so that an ordinary move skips the standings."""

    def call_next(self) -> None:
        heat = self._tournament.call_heat()
        try:
            pieces = self._pieces_of(heat.run.game) if heat and heat.run else ()
        except LogError:
            self.leave()
            raise
        self.call = HeatCall(secrets.token_hex(4), heat, pieces)
        self.racing = self._waiting = None
        self._update_view()

    def race(self, heat: Lineup, seed: int | None) -> Match:
        """Start the heat that is called, or carry on with it."""
        if self.call is None or heat != self.call.heat:
            raise heat_changed(heat.heat.number)
        match = open_heat(self._tournament, heat, seed)
        self.call, self.racing, self._may_have_result = None, heat, True
        return match

    def reopen(self, match: Match) -> None:
        """Take over a heat that was opened by its game's id. Raises `Busy` for a busy racer."""
        runs = (one.run for one in self._tournament.state.queue() if one.run)
        own = [racer for run in runs if run.game == match.uuid for racer in run.lanes]
        self._tournament.take_racers(own)

    def note_move(self, match: Match) -> list[Message]:
        """Call this when a heat's game is opened, and after every change to it."""
        may_have_had_result, self._may_have_result = self._may_have_result, not match.prompts
        if not (may_have_had_result or self._may_have_result):
            return []
        try:
            notices = enter_result(self._tournament, match)
            self._update_view()
        except LogError as failure:
            text = f"The result is not in the standings yet. {failure}"
            return [Notice("heat", text, data=failure.data, code=failure.code)]
        return [*notices]

    def apply(self, action: TournamentAction, agreed: tuple[AffectedHeat, ...] = ()) -> Notice:
        if self.call is None:
            raise Illegal("First finish the heat at this table.", "heat_under_way")
        try:
            done = change_tournament(self._tournament, action, agreed)
        except NeedsYes as stopped:
            self._waiting = action
            self.call = self.call._replace(id=secrets.token_hex(4), needs_yes=stopped.affected)
            return stopped.notice()
        self.call_next()
        return done

    def confirm(self, yes: bool) -> Notice:
        if self.call is None or self._waiting is None:
            raise Illegal("Nothing is waiting for a yes or a no.", "no_question")
        action, agreed = self._waiting, self.call.needs_yes
        self.call_next()
        return self.apply(action, agreed) if yes else Notice("tournament", "Nothing has changed.")

    def refresh(self) -> list[Message]:
        """Catch up with other tables. The called heat stays, unless it was changed there."""
        before, now = self.view.state, self._tournament.state
        heat = self.call.heat if self.call else None
        if self.call and heat is None:
            # Another table frees its racers without adding to the log.
            if now is not before or (now.heats_left and self._tournament.call_heat()):
                self.call_next()
        elif heat and now is not before and not _is_as_called(heat, before, now):
            self.call_next()
            return [Notice("tournament", str(heat_changed(heat.heat.number)))]
        elif now is not before:
            self._update_view()
        return []

    def leave(self) -> None:
        self._tournament.release_racers()

    def _pieces_of(self, game_uuid: str) -> tuple[tuple[str, str], ...]:
        log = self._tournament.log
        match = read_game(log, log.id_of(game_uuid))
        rows = match.game.board(match.head.state).rows
        return tuple((row.name, row.where) for row in rows if row.where)

    def _update_view(self) -> None:
        self.view = view_of_tournament(self._tournament, self.call.heat if self.call else None)


def _is_as_called(heat: Lineup, before: Tournament, now: Tournament) -> bool:
    number = heat.heat.number
    was_put_off = number in now.postponed and number not in before.postponed
    return now.lineups.get(number) == heat and not was_put_off

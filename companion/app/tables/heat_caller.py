"""One table's part in a tournament."""

import secrets

from companion.app.tables.views import HeatCall
from companion.app.tournaments.actions import AddRacers, DropRacers, RenameRacer, TournamentAction
from companion.app.tournaments.heats import (
    differences,
    enter_result,
    game_so_far,
    heat_of,
    open_heat,
    put_heat_back,
    series_of_heat,
)
from companion.app.tournaments.operations import change_tournament, heat_changed
from companion.app.tournaments.stored import StoredTournament
from companion.app.tournaments.views import TournamentView, view_of_tournament
from companion.engine.agreement import NeedsYes
from companion.engine.errors import Illegal
from companion.referee.match import Match
from companion.referee.messages import Message, Notice
from companion.referee.views import GameView
from companion.store.errors import LogError
from companion.tournament.state import Lineup, Tournament
from companion.tournament.wording import result

_REFRESHES_PER_CHECK = 3
"""Checking who is at other tables takes the log's lock, so not every refresh does."""


class HeatCaller:
    """Calls heat after heat to one table, and enters their results."""

    def __init__(self, tournament: StoredTournament) -> None:
        self._tournament = tournament
        self.call: HeatCall | None = None
        """None while a heat is being raced."""
        self.racing: Lineup | None = None
        self.view: TournamentView = view_of_tournament(self._tournament)
        self._waiting: TournamentAction | None = None
        """The action that needs a yes."""
        self._may_have_result = True
        """False while the game is under way, so that an ordinary move skips the standings."""
        self._lost_game: Notice | None = None
        """Says that the game of the called heat is damaged."""
        self._heat_of: tuple[Tournament, str, Lineup | None] | None = None
        """The last answer of `heat_of`, with what it was asked. It searches every heat."""
        self._refreshes = 0

    def call_next(self, wanted: int | None = None) -> None:
        """The heat with the number `wanted` is called if its racers are free."""
        heat = self._tournament.call_heat(wanted)
        try:
            so_far = game_so_far(self._tournament.log, heat) if heat else None
        except LogError:
            self.leave()
            raise
        pieces = _pieces_of(so_far) if isinstance(so_far, Match) else ()
        self._lost_game = so_far if isinstance(so_far, Notice) else None
        self.call = HeatCall(secrets.token_hex(4), heat, pieces)
        self.racing = self._waiting = None
        self._update_view()

    def race(self, heat: Lineup, seed: int | None) -> Match:
        """Start the heat that is called, or carry on with it."""
        if self.call is None or heat != self.call.heat:
            raise heat_changed(heat.heat.number)
        match = open_heat(self._tournament, heat, seed)
        self.call, self.racing, self._may_have_result = None, heat, True
        self._update_view()
        return match

    def put_back(self, match: Match) -> Notice:
        number = self.racing.heat.number if self.racing else None
        done = put_heat_back(self._tournament, match)
        self.call_next(number)
        return done

    def as_heat(self, game: GameView, match: Match) -> GameView:
        """The game's view, with its heat's number and how its series stands."""
        state = self.view.state
        if self._heat_of is None or self._heat_of[:2] != (state, match.uuid):
            self._heat_of = state, match.uuid, heat_of(state, match.uuid)
        if (lineup := self._heat_of[2]) is None:
            return game._replace(heat=self.racing.heat.number if self.racing else 0)
        return game._replace(heat=lineup.heat.number, series=series_of_heat(state, lineup))

    def reopen(self, match: Match) -> None:
        """Take over a heat that was opened by its game's id. Raises `Busy` for a busy racer."""
        runs = (one.run for one in self._tournament.state.queue() if one.run)
        own = [racer for run in runs if run.game == match.uuid for racer in run.lanes]
        self._tournament.take_racers(own)

    def note_opening(self, match: Match, *, has_moved: bool) -> list[Message]:
        """A game that is only opened by its id changes nothing. A heat that is called does."""
        if self.racing or has_moved:
            lost_game, self._lost_game = self._lost_game, None
            return [*filter(None, [lost_game]), *self.note_move(match)]
        self._may_have_result = not match.prompts
        return [*differences(self._tournament.state, match)]

    def note_move(self, match: Match) -> list[Message]:
        """Call this after every change to a heat's game."""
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

    def apply(self, action: TournamentAction, agreed: tuple[str, ...] = ()) -> Notice:
        if self.call is None:
            raise Illegal("First finish the heat at this table.", "heat_under_way")
        try:
            done = change_tournament(self._tournament, action, agreed)
        except NeedsYes as stopped:
            self._waiting = action
            question = Notice("tournament", stopped.heading, stopped.texts)
            self.call = self.call._replace(id=secrets.token_hex(4), needs_yes=question)
            return question
        is_about_racers = isinstance(action, AddRacers | DropRacers | RenameRacer)
        self.call_next(self._called_number() if is_about_racers else None)
        return done

    def confirm(self, yes: bool) -> Notice:
        if self.call is None or self.call.needs_yes is None or self._waiting is None:
            raise Illegal("Nothing is waiting for a yes or a no.", "no_question")
        action, agreed = self._waiting, self.call.needs_yes.details
        self.call_next(self._called_number())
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
            return [Notice("tournament", _what_became_of(heat.heat.number, now))]
        elif now is not before or (self._is_time_to_check() and self._on_deck_has_changed()):
            self._update_view()
        return []

    def leave(self) -> None:
        self._tournament.release_racers()

    def _is_time_to_check(self) -> bool:
        self._refreshes += 1
        return self._refreshes % _REFRESHES_PER_CHECK == 0

    def _on_deck_has_changed(self) -> bool:
        """Another table calls a heat, or frees its racers, without adding to the log."""
        return self._tournament.on_deck(self.call.heat if self.call else None) != self.view.on_deck

    def _called_number(self) -> int | None:
        return self.call.heat.heat.number if self.call and self.call.heat else None

    def _update_view(self) -> None:
        self.view = view_of_tournament(self._tournament, self.call.heat if self.call else None)


def _what_became_of(number: int, now: Tournament) -> str:
    if (lineup := now.lineups.get(number)) and lineup.status == "played":
        return f"Heat {number} has been recorded: {result(now, lineup)}."
    return str(heat_changed(number))


def _pieces_of(match: Match) -> tuple[tuple[str, str], ...]:
    rows = match.game.board(match.head.state).rows
    return tuple((row.name, row.where) for row in rows if row.where)


def _is_as_called(heat: Lineup, before: Tournament, now: Tournament) -> bool:
    number = heat.heat.number
    was_put_off = number in now.postponed and number not in before.postponed
    return now.lineups.get(number) == heat and not was_put_off

"""A tournament's heat as a game: beginning it, and keeping its result in step."""

from companion.app.tournaments.stored import Meeting, Unconfirmed
from companion.engine.errors import Illegal
from companion.engine.game import AnyGame
from companion.store.errors import LogError
from companion.table.match import Match
from companion.table.reports import Message, Notice
from companion.tournament import decisions, wording
from companion.tournament.changes import Change, Places, Raced
from companion.tournament.state import Lineup, Tournament


def open_heat(meeting: Meeting, called: Lineup, game: AnyGame, seed: int | None) -> Match:
    """Its game, carried on if it was begun. The game and the note of it are saved as one."""
    log, number = meeting.log, called.heat.number
    with log.transaction():
        state = meeting.state
        lineup = state.lineups.get(number)
        if not lineup or lineup.lanes != called.lanes or not lineup.is_open:
            raise Illegal(f"Heat {number} has just been changed at another table.")
        if lineup.run:
            record = log.saved_game(log.id_of(lineup.run.game)).record
            return Match.load(log, record, lambda key: game, playing=True)
        settings, names = (
            game.settings.read(state.rules.settings),
            list(map(state.name, lineup.racers)),
        )
        seed = None if seed is None else seed * 1_000_003 + len(meeting.decisions)
        match = Match.begin(log, game, settings, names, seed)
        meeting.decide(f"heat {number}", lambda now: [Raced(number, lineup.racers, (), match.uuid)])
    return match


class Scorer:
    """The `Occasion` of a heat. An undo or a fix after the finish reaches the standings too."""

    def __init__(self, meeting: Meeting) -> None:
        self._meeting = meeting
        self._was_over = True
        self.next_up = ""

    def note(self, match: Match) -> list[Message]:
        outcome, was_over = match.game.outcome(match.head.state), self._was_over
        self._was_over = outcome is not None
        if not (outcome or was_over):
            return []
        try:
            messages = self._enter(match)
            state, deck = self._meeting.state, self._meeting.on_deck(None)
        except LogError as failure:
            return [Notice("heat", f"The result is not in the standings yet. {failure}")]
        self.next_up = (
            f"On deck: {wording.against(state, deck)}" if deck else "That was the last heat"
        )
        if state.heats_left and not deck:
            self.next_up = "The other heats are under way"
        return messages

    def _enter(self, match: Match) -> list[Message]:
        meeting, state = self._meeting, self._meeting.state
        own = (one for one in state.lineups.values() if one.run and one.run.game == match.uuid)
        if (lineup := next(own, None)) is None:
            return [Notice("heat", f"This game no longer counts in {state.rules.title}.")]
        assert lineup.run is not None
        number, places = lineup.heat.number, _places(match, lineup)
        if places == lineup.run.places:
            return []
        is_tied = bool(places and decisions.undecided(state, lineup, places))

        def change(now: Tournament) -> list[Change]:
            if is_tied:
                return decisions.void(now, lineup)
            return decisions.record(now, decisions.find_heat(now, number), places, match.uuid)

        try:
            touched = meeting.decide(
                f"heat {number}",
                change,
                lambda some: not any(t.costs_a_result for t in some),
                number,
            )
        except Unconfirmed as held:
            text = (
                f"Heat {number} keeps its old result, since later heats were run on it. "
                f"To change it, use companion tournament record {number}. Then:"
            )
            return [Notice("heat", text, tuple(touch.text for touch in held.touched))]
        text = f"Heat {number} is {'in the standings' if places else 'open again'}."
        if is_tied:
            text = f"A tie decides nothing in a knockout, so heat {number} is raced again."
        return [Notice("heat", text, tuple(touch.text for touch in touched if places))]


def _places(match: Match, lineup: Lineup) -> Places:
    """Without the bots. Racers whom the game does not place share the last place."""
    outcome = match.game.outcome(match.head.state)
    if outcome is None:
        return ()
    unplaced = dict(zip(match.names, lineup.racers, strict=True))
    places = [tuple(unplaced.pop(n) for n in place if n in unplaced) for place in outcome.places]
    return tuple(filter(None, (*places, tuple(unplaced.values()))))

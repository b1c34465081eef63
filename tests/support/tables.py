"""A table in this process, for tests that need no terminal."""

from companion.games import find_game
from companion.store.log import Log
from companion.table.match import Match
from companion.table.referee import Referee
from companion.table.reports import Announcement, Refusal, view_of
from companion.table.typed import Typed


class Seated:
    def __init__(
        self, log, *names, game=None, at_terminal=False, bots_roll=True, seed=1, **settings
    ):
        if game is None:
            game, names = find_game("speed"), names or ("Mustang", "Camaro")
        match = Match.begin(log, game, game.settings.read(settings), names, seed)
        self.referee = Referee(match, at_terminal=at_terminal, bots_roll=bots_roll)
        self.report = self.referee.open()

    @property
    def match(self):
        return self.referee.match

    @property
    def view(self):
        return view_of(self.match)

    def facts(self, key):
        return [row.facts[key] for row in self.view.board.rows]

    def type(self, *lines):
        """Enter lines that must be taken, and return the words of the last reply."""
        for line in lines:
            self.report = self.referee.take_line(Typed(line))
            assert not refusals(self.report), line
        return words(self.report)

    def refused(self, line):
        """Enter a line that must change nothing, and return the reason."""
        before = self.view
        self.report = self.referee.take_line(Typed(line))
        assert self.view == before
        (reason,) = refusals(self.report)
        return reason


def refusals(report):
    return [message.text for message in report.messages if isinstance(message, Refusal)]


def words(report):
    texts = []
    for message in report.messages:
        if isinstance(message, Announcement):
            texts += [saying.text for _, saying in message.events]
        else:
            texts += [message.text, *getattr(message, "details", ())]
    return " ".join(texts)


def reloaded(match):
    log: Log = match.log
    return Match.load(log, log.saved_game(match.id).record, lambda key: match.game, playing=False)

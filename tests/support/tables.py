"""A table in this process, for tests that need no terminal."""

from itertools import count

from adapters.device import KeyPress, Presence, Sender
from companion.app.games import new_setup
from companion.app.tables.actions import ResumeGame, StartGame
from companion.app.tables.table import Table, TableOptions
from companion.catalogue import find_game
from companion.referee.match import Match
from companion.referee.messages import Announcement, Refusal
from companion.ui.text.keyboard import Keyboard
from companion.ui.text.reports import game_report
from companion.ui.text.typed import TypedLine
from companion.ui.tray.link import DeviceLink


class RecordingDevice:
    """A device that keeps what it is told."""

    def __init__(self):
        self.request, self.verdict, self.panels, self.cues, self.post = None, None, [], [], None

    def is_in_sight(self):
        return False

    def start(self, post):
        self.post = post

    def ask(self, request):
        self.request = request

    def settle(self, sender, verdict):
        self.verdict = verdict

    def show(self, panel):
        self.panels.append(panel)

    def flash(self, cue):
        self.cues.append(cue)

    def stop(self):
        self.post = None


class Seated:
    """A game at a table with a keyboard, and a device that is not connected until it says so."""

    def __init__(
        self, log, *names, game=None, at_terminal=False, bots_roll=True, seed=1, **settings
    ):
        if game is None:
            game, names = find_game("speed"), names or ("Mustang", "Camaro")
        self._options = TableOptions("computer" if bots_roll else "players", at_terminal, seed=seed)
        self._numbers = count()
        self._begin(log, StartGame(new_setup(game, names, settings)))

    def restart(self):
        """As after a crash: only the log is left."""
        self.table.close()
        self._begin(self.table.log, ResumeGame(self.report.view.id))

    def _begin(self, log, action):
        self.table, self.device = Table(log, self._options), RecordingDevice()
        self.keyboard = Keyboard(is_interactive=self._options.confirms_corrections)
        self.link = DeviceLink(self.device, self.take)
        self.table.devices.append(self.link)
        self._show(self.table.begin(action))
        self.link.start()

    def _show(self, report):
        if report.is_public:
            self.link.ask(report.view)
            self.link.show(report)
        self.report = game_report(report, is_interactive=self._options.confirms_corrections)
        return self.report

    @property
    def match(self):
        return self.table.referee.match

    @property
    def view(self):
        return self.table.view.game

    def facts(self, key):
        return [row.facts[key] for row in self.view.board.rows]

    def take(self, given):
        return self._show(self.table.take(given))

    def enter(self, *line, **options):
        """Enter a line, whatever comes of it, and return the report."""
        return self.take(self.keyboard.input_for(TypedLine(*line, **options)))

    def type(self, *lines):
        """Enter lines that must be taken, and return the words of the last reply."""
        for line in lines:
            assert not refusals(self.enter(line)), (line, refusals(self.report))
        return words(self.report)

    def refused(self, line):
        """Enter a line that must change nothing, and return the reason."""
        before = self.view
        self.enter(line)
        assert self.view == before
        (reason,) = refusals(self.report)
        return reason

    def signal(self, signal):
        """Pass on what the device sends. For a throw or a key, return the verdict on it."""
        self.device.verdict = None
        self.take(self.link.input_for(signal))
        return self.device.verdict

    def connect(self, *features):
        self.signal(Presence(True, "Connected.", features))

    def sender(self, name="tray:test"):
        """For the device's next message, as an answer to what it was last asked."""
        return Sender(name, self.device.request.prompt, f"boot:{next(self._numbers)}")

    def press(self, key):
        return self.signal(KeyPress(self.sender(), key))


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
    log = match.log
    return Match.load(log, log.saved_game(match.id).record, lambda key: match.game, playing=False)

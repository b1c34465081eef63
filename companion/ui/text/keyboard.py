"""Lines from a keyboard or a pipe, on their way to a table."""

from companion.app.tables.actions import Action
from companion.app.tables.table import Input, Table
from companion.app.tables.views import Report
from companion.engine.errors import Illegal
from companion.engine.text import fold
from companion.referee.actions import Show
from companion.referee.messages import Notice
from companion.referee.playing import TOO_QUICK
from companion.store.rows import TYPED
from companion.ui.text.parser import read_line, read_look_up
from companion.ui.text.typed import RepeatGuard, TypedLine


class Keyboard:
    """Turns typed lines into a table's inputs. Lines from a held or mashed key are refused."""

    def __init__(self, *, is_interactive: bool, invitation: Notice | None = None) -> None:
        """`is_interactive` is false for a pipe. `invitation` is what the word `join` shows."""
        self.guard = RepeatGuard()
        self._is_interactive = is_interactive
        self._invitation = invitation

    def input_for(self, line: TypedLine) -> Input:
        return Input(lambda table: self._read(table, line), TYPED, on_report=self._note)

    def _read(self, table: Table, line: TypedLine) -> Action:
        # Dice that were thrown together are entered as fast as fingers go.
        may_be_quick = table.referee.view.follows_on and line.text.strip() and not line.one_key
        is_repeat = self.guard.is_repeat(line) and not may_be_quick
        text = " ".join(line.checked_text().split())
        if fold(text) == "join" and self._invitation:
            return Show(self._invitation)
        enter_rolls = self._is_interactive and not table.view.has_device
        if look_up := read_look_up(table, text, enter_rolls=enter_rolls):
            return look_up
        if is_repeat:
            raise Illegal(
                "Too quick, so not counted: wait a moment, then try once more.", TOO_QUICK
            )
        return read_line(table, text, is_interactive=self._is_interactive, seen=line.seen)

    def _note(self, report: Report) -> None:
        if report.refusal:
            self.guard.note_failure()

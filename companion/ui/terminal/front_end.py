"""A table at a terminal: the whole screen during a game, and the organiser's keys between heats."""

import asyncio
import time

from companion.app.tables.runner import TableRunner
from companion.app.tables.views import Report
from companion.ui.terminal.game_screen import GameScreen
from companion.ui.terminal.printing import standing_lines, write_lines
from companion.ui.text.keyboard import Keyboard
from companion.ui.text.reports import game_report
from companion.ui.text.typed import TypedLine


class TerminalFrontEnd:
    """The output and the input of a table that is played at a terminal."""

    def __init__(self, runner: TableRunner, keyboard: Keyboard, *, after_questions: bool) -> None:
        """`after_questions` says that Enter has just been pressed, and may still be down."""
        self._runner = runner
        self._keyboard = keyboard
        self._screen: GameScreen | None = None
        self._next: asyncio.Queue[GameScreen | Report] = asyncio.Queue()
        """What is to be shown, in order: a game's screen, or a report from between games."""
        self._enter_may_be_down = after_questions

    def show(self, report: Report) -> None:
        if worded := game_report(report, is_interactive=True):
            if self._screen is None:
                self._screen = GameScreen(self._take_line, self._keyboard.guard)
                self._next.put_nowait(self._screen)
            self._screen.show(worded)
            return
        if self._screen:
            self._screen.close()
            self._screen = None
        self._next.put_nowait(report)

    async def run(self) -> None:
        """Until it is cancelled. However it ends, the terminal is put back as it was."""
        between_heats = None
        try:
            while True:
                shown = await self._next.get()
                if isinstance(shown, Report):
                    # A game outside a tournament does not load that code.
                    from companion.ui.terminal.between_heats import BetweenHeats

                    between_heats = between_heats or BetweenHeats(self._runner)
                    await between_heats.show(shown)
                else:
                    if between_heats:
                        await between_heats.stop_asking()
                    await self._play(shown)
                self._enter_may_be_down = True
        finally:
            if between_heats:
                await between_heats.stop_asking()

    def _take_line(self, line: TypedLine | None) -> None:
        if line is None:
            self._runner.stop()
        else:
            self._runner.submit(self._keyboard.input_for(line))

    async def _play(self, screen: GameScreen) -> None:
        if self._enter_may_be_down:
            self._keyboard.guard.note_key(time.monotonic())
        try:
            await screen.run()
        finally:
            if screen.view:
                write_lines(standing_lines(screen.view))

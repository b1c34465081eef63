"""A table at a terminal: the whole screen during a game, and the organiser's keys between heats."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from prompt_toolkit.application import run_in_terminal

from companion.app.tables.runner import TableRunner
from companion.app.tables.table import Input
from companion.app.tables.views import Report, TableView
from companion.engine.errors import Refused
from companion.table.views import GameView
from companion.ui.terminal.calls import print_call, print_messages
from companion.ui.terminal.game_screen import GameScreen
from companion.ui.terminal.guide import Quit
from companion.ui.terminal.organiser_keys import ask_organiser
from companion.ui.terminal.printing import say, standing_lines, write_lines
from companion.ui.text import calls
from companion.ui.text.keyboard import Keyboard
from companion.ui.text.remedies import explain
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
        self._asking: asyncio.Task[None] | None = None
        self._shown = TableView()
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
        try:
            while True:
                shown = await self._next.get()
                if isinstance(shown, GameScreen):
                    await self._stop_asking()
                    await self._play(shown)
                else:
                    await self._between_games(shown)
        finally:
            await self._stop_asking()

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
            self._enter_may_be_down = True
            _print_last_board(screen.view)

    async def _between_games(self, report: Report) -> None:
        view, before = report.view, self._shown
        self._shown, self._enter_may_be_down = view, True
        if report.is_reply or view.id != before.id:
            await self._stop_asking()
            print_messages(report.messages)
            if view.call:
                self._asking = asyncio.create_task(self._ask_and_submit())
        else:  # The same heat is still called, so whatever is being typed can stay.
            await run_in_terminal(partial(_print_news, report, before))

    async def _ask_and_submit(self) -> None:
        try:
            while (view := self._shown).call and view.tournament:
                print_call(view.call, view.tournament)
                try:
                    if action := await ask_organiser(view.call, view.tournament):
                        self._runner.submit(Input(action))
                        return
                except Refused as refusal:
                    say(explain(refusal))
        except Quit:
            self._runner.stop()
        except Exception:
            self._runner.stop()  # Nobody could use the table. `_stop_asking` passes the error on.
            raise

    async def _stop_asking(self) -> None:
        asking, self._asking = self._asking, None
        if asking:
            asking.cancel()
            await asyncio.wait([asking])
            with suppress(asyncio.CancelledError):
                asking.result()


def _print_last_board(game: GameView | None) -> None:
    if game:
        write_lines(standing_lines(game))


def _print_news(report: Report, before: TableView) -> None:
    print_messages(report.messages)
    tournament = report.view.tournament
    if tournament and before.tournament and tournament.state is not before.tournament.state:
        say(f"Changed at another table. {calls.progress(tournament)} {calls.next_up(tournament)}.")

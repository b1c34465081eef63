"""Running one table from a command line, joined to the front ends and devices that it asks for."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

import typer

from adapters.device import Device, Remark
from adapters.outputs.voice import Voice
from companion.app.dice_sources import DiceSource
from companion.app.tables.actions import ClearTable, JoinTournament, TableAction
from companion.app.tables.demo import Demo
from companion.app.tables.runner import TableRunner, Tables
from companion.app.tables.table import TableOptions
from companion.app.tables.views import Report, TableView
from companion.catalogue import named_file
from companion.referee.messages import Notice
from companion.store.log import Log
from companion.ui.cli.devices.choosing import choose_device, read_dice_source
from companion.ui.cli.invitation import invitation_to, print_invitation, web_server
from companion.ui.cli.options import SharedOptions
from companion.ui.cli.output.table_json import TableJson
from companion.ui.cli.own_command import own_command
from companion.ui.terminal.charset import printable
from companion.ui.terminal.piped import follow_stdin
from companion.ui.terminal.printing import say
from companion.ui.terminal.questions import Quit
from companion.ui.terminal.streams import has_keyboard, has_screen
from companion.ui.terminal.transcript import Transcript
from companion.ui.text.keyboard import Keyboard
from companion.ui.text.remedies import with_remedy
from companion.ui.text.typed import TypedLine
from companion.ui.tray.display import SmallScreen
from companion.ui.tray.link import connect, remark_input
from companion.ui.voice import Narrator

if TYPE_CHECKING:
    from companion.ui.web.server import WebServer

_VOICE_FINISH_SECONDS = 30.0


class Start(NamedTuple):
    """How a command wants its table to begin."""

    action: TableAction
    seed: int | None = None
    shows_odds: bool = False
    after_questions: bool = False
    """Enter has just been pressed to answer a question, and may still be down."""
    demo_pause: float | None = None
    """Makes the game play itself, with this many seconds between moves."""
    greetings: Sequence[Notice] = ()


class _StopWhenUnsaved:
    """Ends a script at a move that was not saved. Its next line would go to the wrong player."""

    def show(self, report: Report) -> None:
        if (refusal := report.refusal) and refusal.unsaved:
            text = with_remedy(refusal.text, refusal.code, refusal.data)
            print(printable(text), file=sys.stderr)
            raise typer.Exit(1)


@contextmanager
def open_session(shared: SharedOptions) -> Iterator["TableSession"]:
    """Checks `--dice`, the log and the port, in that order. Quitting a question ends it quietly."""
    dice = read_dice_source(shared.dice)
    with Log(shared.log_path) as log, web_server(shared) as server, suppress(Quit):
        yield TableSession(shared, log, dice, server)


class TableSession:
    """The one table of a command such as `play`, with all that is attached to it."""

    def __init__(
        self, shared: SharedOptions, log: Log, dice: DiceSource, server: "WebServer | None" = None
    ) -> None:
        self.log = log
        self.has_full_screen = has_screen() and not shared.as_json
        self._shared = shared
        self._dice = dice
        self._server = server
        self._runner: TableRunner | None = None

    def play(self, start: Start) -> None:
        """Returns when the table has closed."""
        device = choose_device(self.log, self._dice, can_ask=self._shared.can_ask)
        try:
            asyncio.run(self._run(start, device))
        except KeyboardInterrupt:
            if self._runner and not self._runner.is_closed:
                # A second Ctrl-C: the table's thread is stuck, as on a pipe that nobody reads.
                # Python would wait for it for ever, although every move is saved.
                os._exit(130)
            self._say_goodbye()
            raise
        self._say_goodbye()

    async def _run(self, start: Start, device: Device | None) -> None:
        phones_run_it = isinstance(start.action, ClearTable)
        is_interactive = has_keyboard() or phones_run_it
        options = TableOptions(
            bot_dice=self._dice.bot_dice,
            confirms_corrections=is_interactive,
            shows_odds=start.shows_odds,
            stays_for_next_heat=self.has_full_screen or phones_run_it,
            seed=start.seed,
        )
        async with AsyncExitStack() as stack:
            tables = await stack.enter_async_context(
                Tables(self.log.path if self.log.is_kept else None)
            )
            runner = self._runner = await tables.open(options)
            _stop_on_signals(runner)
            invitation = None
            if self._server:
                invitation = invitation_to(self._server.links(), on_lan=self._shared.lan)
            keyboard = Keyboard(is_interactive=is_interactive, invitation=invitation)
            reads_lines = not (
                self.has_full_screen or phones_run_it or start.demo_pause is not None
            )
            self._attach_console(stack, runner, keyboard, start, is_interactive)
            if reads_lines and not has_keyboard():
                runner.add_blocking_output(_StopWhenUnsaved())
            room = webcam = None
            if phones_run_it:
                from companion.app.tables.room import Room  # Only `serve` has several tables.

                room = Room(tables, runner, self.log.path, options, connect)
                stack.callback(room.close)
            elif device:
                connection = connect(runner, device)
                stack.callback(connection.stop)
                webcam = connection if self._dice.kind == "webcam" else None
            voice = self._attach_voice_and_display(stack, runner, is_interactive)
            site = self._server.site(runner, room, connect, webcam) if self._server else None
            if invitation and _begins_without_a_game(start.action):
                print_invitation(invitation, as_json=self._shared.as_json)
                invitation = None
            await runner.begin(start.action, *start.greetings, *filter(None, [invitation]))
            if room:
                await room.restore(self._dice, device)
            if self._server and site:
                await stack.enter_async_context(self._server.serving(site))
            if reads_lines:
                _follow_lines(runner, keyboard, device)
            if start.demo_pause is not None:
                _run_beside(stack, runner, Demo(runner, start.demo_pause).play())
            await runner.wait_until_stopped()
            if voice and not is_interactive:  # A pipe's end comes before the voice's.
                voice.stop(_VOICE_FINISH_SECONDS)

    def _attach_console(
        self,
        stack: AsyncExitStack,
        runner: TableRunner,
        keyboard: Keyboard,
        start: Start,
        is_interactive: bool,
    ) -> None:
        if self.has_full_screen:
            from companion.ui.terminal.front_end import TerminalFrontEnd  # Loads prompt_toolkit.

            terminal = TerminalFrontEnd(runner, keyboard, after_questions=start.after_questions)
            runner.add_output(terminal)
            _run_beside(stack, runner, terminal.run())
            return
        if start.after_questions:
            keyboard.guard.note_key(time.monotonic())
        lines = TableJson if self._shared.as_json else Transcript
        runner.add_blocking_output(lines(is_interactive=is_interactive))

    def _attach_voice_and_display(
        self, stack: AsyncExitStack, runner: TableRunner, is_interactive: bool
    ) -> Voice | None:
        def complain(remark: Remark) -> None:
            runner.submit_from_thread(remark_input(remark))

        if self._shared.display:
            from adapters.outputs.oled import Oled  # Few computers have one.

            oled = Oled()
            oled.start(complain)
            stack.callback(oled.stop)
            runner.add_output(SmallScreen(oled.show))
        if not self._shared.speak:
            return None
        voice = Voice()
        voice.start(complain)
        stack.callback(voice.stop)
        runner.add_output(Narrator(voice, is_interactive=is_interactive))
        return voice

    def _say_goodbye(self) -> None:
        view = self._runner.view if self._runner else TableView()
        if self._shared.as_json or not self.log.is_kept:
            return
        if (tournament := view.tournament) and tournament.state.heats_left:
            say("The tournament is saved. For its next heat:")
            self._print_command(tournament.state.rules.game, "tournament", "next", tournament.id)
        elif tournament and view.game:
            from companion.ui.terminal.calls import print_standings  # Loads the tournament code.

            print_standings(tournament.state, tournament.achievements)
        elif view.game and (view.game.series_goes_on or not view.game.outcome):
            say(f"Game {view.game.id} is saved. To carry on:")
            self._print_command(view.game.game, "resume", view.game.id)

    def _print_command(self, game_key: str, *arguments: object) -> None:
        log_option = ("--db", self._shared.db) if self._shared.db else ()
        file_option = ("--game-file", file) if (file := named_file(game_key)) else ()
        print(printable(f"  {own_command(*arguments, *file_option, *log_option)}"))


def _begins_without_a_game(action: TableAction) -> bool:
    if isinstance(action, JoinTournament):
        return not action.race_at_once
    return isinstance(action, ClearTable)


def _stop_on_signals(runner: TableRunner) -> None:
    """Being told to stop must not leave the terminal raw, or a radio connected."""
    if sys.platform != "win32":
        for stop in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(stop) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(stop, runner.stop)


def _follow_lines(runner: TableRunner, keyboard: Keyboard, device: Device | None) -> None:
    def take(line: TypedLine | None) -> None:
        if line is None:
            runner.stop()
        else:
            runner.submit_from_thread(keyboard.input_for(line))

    follow_stdin(take, has_keyboard(), device)


def _run_beside(
    stack: AsyncExitStack, runner: TableRunner, work: Coroutine[None, None, None]
) -> None:
    """Run `work` for as long as the table. If it fails, the table stops and the error is raised."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda task: runner.stop())

    async def finish() -> None:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    stack.push_async_callback(finish)

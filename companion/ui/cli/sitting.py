"""One sitting at the table: joins a match to its input, its device and its output."""

import asyncio
import signal
import sys
import time
from collections.abc import Callable, Coroutine

import typer

from companion.table.autoplay import play_by_itself
from companion.table.loop import Table
from companion.table.match import Match
from companion.table.referee import Referee
from companion.table.reports import Output, Refusal, Report, view_of
from companion.table.situation import Occasion
from companion.ui.cli.accessories import accessories
from companion.ui.cli.dice_sources import DiceSource
from companion.ui.cli.options import Common
from companion.ui.cli.output.json_lines import JsonLines
from companion.ui.cli.own_command import own_command
from companion.ui.cli.startup import finish_starting
from companion.ui.cli.terminals import can_ask, has_keyboard, has_screen, is_served
from companion.ui.terminal.charset import printable
from companion.ui.terminal.piped import follow_stdin
from companion.ui.terminal.transcript import Transcript, say, standing_lines, write_lines

Script = Callable[[Table], Coroutine[None, None, None]]


class StopWhenUnsaved:
    """A script cannot see that a move was lost, and its next line would go to the wrong player."""

    def show(self, report: Report) -> None:
        for message in report.messages:
            if isinstance(message, Refusal) and message.unsaved:
                print(printable(message.text), file=sys.stderr)
                raise typer.Exit(1)


class Sitting:
    def __init__(
        self,
        match: Match,
        dice: DiceSource,
        common: Common,
        shows_odds: bool = False,
        occasion: Occasion | None = None,
    ) -> None:
        self._referee = Referee(
            match,
            at_terminal=has_keyboard() or is_served(common),
            bots_roll=dice.bots_roll(match),
            shows_odds=shows_odds,
            occasion=occasion,
        )
        self._device = dice.device(match.log, can_ask=can_ask(common))
        if site := common.site:
            self._referee.invite(site.invitation, at_once=not site.is_introduced)
            site.is_introduced = True
        self._common = common
        self._is_a_heat = occasion is not None
        self._as_json = common.as_json
        self._log_option = ("--db", common.db) if common.db else ()
        self._full_screen = has_screen() and not common.as_json

    def play(self, *, after_questions: bool = False) -> str:
        """Returns how the table wants to go on to what follows, or nothing if it has quit."""
        if after_questions:
            self._referee.guard.note_key(time.monotonic())
        self._run(None)
        self._referee.match.log.unlock(self._referee.match.uuid)
        return self._referee.goes_on if self._full_screen or is_served(self._common) else ""

    def watch(self, pause: float) -> None:
        pause = pause if sys.stdout.isatty() and not self._as_json else 0
        self._run(lambda table: play_by_itself(table, pause))

    def _run(self, script: Script | None) -> None:
        try:
            asyncio.run(self._sit(script))
        except KeyboardInterrupt:
            self._take_leave()
            raise
        self._take_leave()

    async def _sit(self, script: Script | None) -> None:
        table = Table(self._referee, self._device)
        # Being told to stop must not leave the terminal raw, or a radio connected.
        if sys.platform != "win32":
            for stop in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(stop) != signal.SIG_IGN:
                    asyncio.get_running_loop().add_signal_handler(stop, table.post, None)
        scripted = asyncio.create_task(script(table)) if script else None
        try:
            with accessories(self._common, table) as outputs:
                if self._full_screen:
                    await self._sit_at_screen(table, outputs)
                else:
                    await self._sit_at_lines(
                        table, outputs, reads_input=not (script or is_served(self._common))
                    )
        finally:
            if scripted:
                scripted.cancel()

    async def _sit_at_lines(self, table: Table, more: list[Output], *, reads_input: bool) -> None:
        outputs: list[Output] = [JsonLines() if self._as_json else Transcript(), *more]
        if reads_input and not has_keyboard():
            outputs.append(StopWhenUnsaved())
        if reads_input:
            follow_stdin(table.post_from_thread, has_keyboard(), table.device)
        finish_starting()
        table.open(outputs)
        await table.run()

    async def _sit_at_screen(self, table: Table, more: list[Output]) -> None:
        from companion.ui.terminal.game_screen import Terminal

        terminal = Terminal(table.post, self._referee.guard)
        finish_starting()
        table.open([terminal, *more])
        await terminal.run_beside(table.run)

    def _take_leave(self) -> None:
        match = self._referee.match
        if self._as_json:
            return
        view = view_of(match)
        if self._full_screen:
            write_lines(standing_lines(view))
        if match.log.is_kept and not (view.outcome or self._is_a_heat):
            say(f"Game {match.id} is saved. To carry on:")
            print(printable(f"  {own_command('resume', match.id, *self._log_option)}"))

"""The terminal between two heats: it prints the call, and waits for the organiser's key."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from prompt_toolkit.application import run_in_terminal

from companion.app.records.known_names import likely_slips
from companion.app.tables.runner import TableRunner
from companion.app.tables.table import Input
from companion.app.tables.views import Report, TableView
from companion.engine.errors import Refused
from companion.ui.terminal.calls import print_call
from companion.ui.terminal.organiser_keys import ask_organiser
from companion.ui.terminal.printing import print_messages, say
from companion.ui.terminal.questions import Quit
from companion.ui.text import calls
from companion.ui.text.remedies import explain


class BetweenHeats:
    """Shows the reports of a table that has no game on, and asks the organiser what to do."""

    def __init__(self, runner: TableRunner) -> None:
        self._runner = runner
        self._view = TableView()
        self._asking: asyncio.Task[None] | None = None

    async def show(self, report: Report) -> None:
        before, self._view = self._view, report.view
        if report.is_reply or self._view.id != before.id:
            await self.stop_asking()
            print_messages(report.messages)
            self._asking = asyncio.create_task(self._ask_and_submit())
        else:  # The same heat is still called, so whatever is being typed can stay.
            await run_in_terminal(partial(_print_news, report, before))

    async def stop_asking(self) -> None:
        asking, self._asking = self._asking, None
        if asking:
            asking.cancel()
            await asyncio.wait([asking])
            with suppress(asyncio.CancelledError):
                asking.result()

    async def _find_slips(self, typed: Sequence[str], present: Sequence[str]) -> dict[str, str]:
        return await self._runner.look(lambda table: likely_slips(table.log, typed, present))

    async def _ask_and_submit(self) -> None:
        try:
            while (view := self._view).call and view.tournament:
                print_call(view.call, view.tournament)
                try:
                    if action := await ask_organiser(view.call, view.tournament, self._find_slips):
                        self._runner.submit(Input(action))
                        return
                except Refused as refusal:
                    say(explain(refusal))
        except Quit:
            self._runner.stop()
        except Exception:
            self._runner.stop()  # Nobody could use the table. `stop_asking` passes the error on.
            raise


def _print_news(report: Report, before: TableView) -> None:
    print_messages(report.messages)
    tournament = report.view.tournament
    if tournament and before.tournament and tournament.state is not before.tournament.state:
        say(f"The tournament has changed. {calls.progress(tournament)} {tournament.next_up}.")

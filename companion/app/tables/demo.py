"""A game that plays itself."""

import asyncio
import time

from companion.app.tables.runner import TableRunner
from companion.app.tables.table import Input, Table
from companion.app.tables.views import Report
from companion.engine.errors import Problem
from companion.referee.actions import Play
from companion.referee.match import Match
from companion.referee.messages import PAGE_TOPICS, Notice
from companion.referee.playing import open_prompts, roll_for, rolled
from companion.store.rows import SOFTWARE

_READING_SECONDS = 10


def simple_move(match: Match) -> Play:
    """What a simple player does next: the game's own policy, or else whatever chance gives."""
    prompt = open_prompts(match)[0]
    if move := match.game.policy(match.head.state):
        return Play((move,))
    return Play((roll_for(prompt) if prompt.by_chance else rolled(match, match.head, prompt),))


class Demo:
    """Plays a table's game to its end. It pauses while a viewer reads a page, such as the help."""

    def __init__(self, runner: TableRunner, pause: float) -> None:
        self._runner = runner
        self._pause = pause
        self._reading_until = 0.0
        runner.add_output(self)

    def show(self, report: Report) -> None:
        if any(
            isinstance(one, Notice) and one.topic in (*PAGE_TOPICS, "hint")
            for one in report.messages
        ):
            self._reading_until = time.monotonic() + _READING_SECONDS

    async def play(self) -> None:
        while True:
            await asyncio.sleep(self._pause)
            while (wait := self._reading_until - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            game = self._runner.view.game
            if game is None or game.outcome:
                break
            report = await self._runner.submit(Input(_next_move, SOFTWARE))
            if report.refusal:  # The same move would be tried for ever.
                raise Problem(f"The demo cannot go on. {report.refusal.text}", report.refusal.code)
        await asyncio.sleep(self._pause * 2)
        self._runner.stop()


def _next_move(table: Table) -> Play:
    return simple_move(table.referee.match)

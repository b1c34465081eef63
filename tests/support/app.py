"""The application with no front end: typed actions in, typed reports out."""

import asyncio
from contextlib import asynccontextmanager

from companion.app.games import new_setup
from companion.app.tables.actions import StartGame
from companion.app.tables.runner import Tables
from companion.app.tables.table import Input
from companion.app.tournaments.actions import RecordHeat
from companion.app.tournaments.drafts import draft_tournament
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.catalogue import find_game
from companion.referee.actions import ThrowDice
from companion.tournament.changes import Racer, TournamentRules

PATIENCE = 60
"""Seconds. Only a test that is about to fail waits this long."""
SPRINT = {"laps": 1, "lap_length": 7}
LANE_1_WINS = (ThrowDice((5, 5)), ThrowDice((1, 1)))


def speed_game(*names, **settings):
    return StartGame(new_setup(find_game("speed"), names or ("Mia", "Tom"), settings))


def new_cup(log, form, names, lanes=2):
    rules = TournamentRules("Cup", "speed", SPRINT, form, lanes)
    return Tournaments(log).create(draft_tournament(rules, list(map(Racer, names))))


def finish_by_hand(tournament, finishing=sorted):
    """Record every heat that is left. By default the racer who was entered first wins."""
    while queue := tournament.state.queue():
        places = tuple((racer,) for racer in finishing(queue[0].racers))
        change_tournament(tournament, RecordHeat(queue[0], places))
    return tournament


def do(table, *actions):
    """Apply actions that must be taken, and return the last report."""
    for action in actions:
        report = table.take(Input(action))
        assert report.refusal is None, report.refusal
    return report


def refusal_of(table, action):
    """Apply an action that must change nothing, and return the refusal."""
    before = table.view
    report = table.take(Input(action))
    assert report.view == before
    return report.refusal


async def send(runner, *actions):
    """As `do`, for a table that runs on the loop."""
    for action in actions:
        report = await runner.submit(Input(action))
        assert report.refusal is None, report.refusal
    return report


@asynccontextmanager
async def open_tables(path):
    async with asyncio.timeout(PATIENCE), Tables(path) as tables:
        yield tables


class Reports:
    """An output that keeps every report."""

    def __init__(self, runner):
        self.all = []
        self._queue = asyncio.Queue()
        runner.add_output(self)

    def show(self, report):
        self.all.append(report)
        self._queue.put_nowait(report)

    async def until(self, condition):
        while not condition(report := await self._queue.get()):
            pass
        return report

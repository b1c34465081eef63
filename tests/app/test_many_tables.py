"""Several tables on one loop and one log."""

import asyncio
import logging
from dataclasses import replace
from threading import Event

import pytest

from adapters.device import Presence, Sender, Throw
from companion.app.tables.actions import ClearTable, JoinTournament, NextHeat, RaceHeat, ResumeGame
from companion.app.tables.table import Input
from companion.app.tournaments.actions import DropRacers, RecordHeat, finishing_order
from companion.app.tournaments.operations import change_tournament
from companion.referee.actions import Hint, ThrowDice
from companion.store.lock import Busy
from companion.ui.tray.link import connect
from tests.support.app import LANE_1_WINS, PATIENCE, Reports, new_cup, open_tables, send, speed_game
from tests.support.tables import RecordingDevice


def run_test(test):
    """Lets a coroutine be a test."""

    def run(db, log):
        async def with_tables():
            async with open_tables(db) as tables:
                await test(tables, log)

        asyncio.run(with_tables())

    return run


async def begun(tables, action):
    runner = await tables.open()
    reports = Reports(runner)
    await runner.begin(action)
    return runner, reports


@run_test
async def test_two_tables_race_one_tournament_and_never_share_a_heat_or_a_racer(tables, log):
    cup = new_cup(log, "round-robin", "ABCDEF")
    at_a_table, raced, most_at_once = set(), {1: [], 2: []}, 0

    async def race_heats(number):
        nonlocal most_at_once
        runner, reports = await begun(tables, JoinTournament(cup.id))
        while runner.view.tournament.state.heats_left:
            if (heat := runner.view.call.heat) is None:
                await reports.until(lambda report: True)
                continue
            await send(runner, RaceHeat(heat))
            assert at_a_table.isdisjoint(heat.racers)
            at_a_table.update(heat.racers)
            most_at_once = max(most_at_once, len(at_a_table))
            if not raced[number]:
                await both_are_racing.wait()
            await send(runner, *LANE_1_WINS)
            at_a_table.difference_update(heat.racers)
            raced[number].append(heat.heat.number)
            await send(runner, NextHeat())

    both_are_racing = asyncio.Barrier(2)
    await asyncio.gather(race_heats(1), race_heats(2))
    assert (sorted(raced[1] + raced[2]), most_at_once) == (list(range(1, 16)), 4)
    assert [len(runs) for runs in cup.state.runs.values()] == [1] * 15


@run_test
async def test_a_table_that_has_to_wait_calls_its_heat_once_the_racers_are_free(tables, log):
    cup = new_cup(log, "round-robin", "ABC")
    first, _ = await begun(tables, JoinTournament(cup.id))
    second, reports = await begun(tables, JoinTournament(cup.id))
    assert (first.view.call.heat is None, second.view.call.heat) == (False, None)
    await tables.close(first)
    await reports.until(lambda report: report.view.call.heat)


@run_test
async def test_a_game_is_at_one_table_at_a_time(tables, log):
    first, _ = await begun(tables, speed_game())
    second = await tables.open()
    with pytest.raises(Busy):
        await second.begin(ResumeGame(1))
    await send(first, ThrowDice((3, 4)), ClearTable())
    assert (await second.begin(ResumeGame(1))).view.game.moves == 1


class Obstacle:
    """Holds a thread up until it is removed."""

    def __init__(self):
        self._reached, self._removed = Event(), Event()

    def block(self, *anything):
        self._reached.set()
        assert self._removed.wait(PATIENCE)

    async def reached(self):
        assert await asyncio.to_thread(self._reached.wait, PATIENCE)

    def remove(self):
        self._removed.set()


async def plays_to_the_end(tables):
    runner, _ = await begun(tables, speed_game(laps=1, lap_length=7))
    return (await send(runner, *LANE_1_WINS)).view.game.outcome is not None


@run_test
async def test_slow_odds_delay_no_other_table(tables, log):
    start, obstacle = speed_game(), Obstacle()
    game = start.setup.game
    slow_game = replace(game, odds=lambda: obstacle.block() or game.odds())
    slow, _ = await begun(tables, replace(start, setup=start.setup._replace(game=slow_game)))
    hint = slow.submit(Input(Hint()))
    await obstacle.reached()
    assert (await plays_to_the_end(tables), hint.done()) == (True, False)
    obstacle.remove()
    assert (await hint).messages[0].topic == "hint"


@run_test
async def test_a_stalled_reader_delays_no_other_table_and_loses_nothing(tables, log):
    stalled, _ = await begun(tables, speed_game(laps=20))
    obstacle, written = Obstacle(), []

    class Pipe:
        def show(self, report):
            obstacle.block()
            written.append(report.view.game.moves)

    stalled.add_blocking_output(Pipe())
    replies = [stalled.submit_if_room(Input(ThrowDice((1, 2)))) for _ in range(100)]
    waiting = [reply for reply in replies if reply]
    await obstacle.reached()
    assert (await plays_to_the_end(tables), written, len(waiting)) == (True, [], 32)
    obstacle.remove()
    await asyncio.gather(*waiting)
    assert written == list(range(1, 33))


@run_test
async def test_a_table_takes_throws_from_any_of_its_devices_and_each_counts_once(tables, log):
    runner, tray, camera = await tables.open(), RecordingDevice(), RecordingDevice()
    links, reports = [connect(runner, tray), connect(runner, camera)], Reports(runner)
    await runner.begin(speed_game())
    await asyncio.sleep(0)  # The devices start at the loop's next turn.

    async def signal(device, sent):
        await asyncio.to_thread(device.post, sent)
        return await reports.until(lambda report: report is not reports.all[0])

    await signal(tray, Presence(True, "Tray here."))
    assert (await signal(camera, Presence(False, "No camera."))).view.has_device
    asked = camera.request.prompt
    await signal(tray, Throw(Sender("tray", asked), (3, 4)))
    await signal(camera, Throw(Sender("webcam", asked), (3, 4)))
    assert (tray.verdict, camera.verdict) == ("saved", "stale")
    report = await signal(camera, Throw(Sender("webcam", camera.request.prompt), (6, 6)))
    assert [row.facts["steps"] for row in report.view.game.board.rows] == [7, 6]
    assert (tray.request, tray.panels[-1], tray.cues) == (
        camera.request,
        camera.panels[-1],
        ["harm"],
    )
    assert [link.is_connected for link in links] == [True, False]


@run_test
async def test_a_device_knows_what_is_asked_before_a_pipe_is_told(tables, log):
    runner, dice, asked = await tables.open(), RecordingDevice(), []

    class Pipe:
        def show(self, report):
            asked.append(dice.request == link.request(report.view.game))

    runner.add_blocking_output(Pipe())
    link = connect(runner, dice)
    await runner.begin(speed_game())
    await send(runner, ThrowDice((1, 2)))
    assert asked == [True, True]


@run_test
async def test_a_change_by_another_program_shows_without_anybody_asking(tables, log):
    cup = new_cup(log, "round-robin", "ABCDEF")
    waiting, calls = await begun(tables, JoinTournament(cup.id))
    racing, heats = await begun(tables, JoinTournament(cup.id, race_at_once=True))
    called, game = waiting.view.call, racing.view.game

    last = cup.state.queue()[-1]
    change_tournament(cup, RecordHeat(last, finishing_order(last, last.racers[:1])))
    for reports in (calls, heats):
        report = await reports.until(lambda report: report.view.tournament.state.heats_left == 14)
        assert (report.view.tournament.standings[0].racer, report.is_reply) == (
            last.racers[0],
            False,
        )
    assert (waiting.view.call, racing.view.game) == (called, game)

    change_tournament(cup, DropRacers(called.heat.racers[:1]))
    await calls.until(lambda report: report.view.call.id != called.id)
    assert (await waiting.submit(Input(RaceHeat(called.heat)))).refusal.code == "heat_changed"


def test_a_fault_in_one_action_is_logged_and_stops_no_table(db, caplog):
    async def play():
        async with open_tables(db) as tables:
            runner, _ = await begun(tables, speed_game())
            refusal = (await runner.submit(Input(lambda table: 1 / 0))).refusal
            return refusal, await send(runner, ThrowDice((3, 4)))

    with caplog.at_level(logging.ERROR):
        refusal, after = asyncio.run(play())
    assert (refusal.code, refusal.data["file"] in refusal.text) == ("unexpected", True)
    assert ("ZeroDivisionError" in caplog.text, after.view.game.moves) == (True, 1)

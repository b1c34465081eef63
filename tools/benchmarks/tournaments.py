"""Schedules beside DerbyNet's published figures, and whole commands on a long log.

Each time is the median of five runs of the real command, less the baseline, which is all start-up
and is run in turn with it. The logs hold round robins, whose heats were all refereed. `stats` is
timed with its cache, and once without.
"""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from companion.app.tournaments.stored import Meeting
from companion.engine.odds import seat_names
from companion.games import find_game
from companion.store import tournaments
from companion.store.log import Log, adapter
from companion.store.rows import SOFTWARE, timestamp
from companion.table.autoplay import next_move
from companion.table.match import Match
from companion.tournament.changes import Decision, Entered, Raced, Racer, TournamentRules
from companion.tournament.scheduling import rotation
from companion.tournament.scheduling.quality import quality
from tools.benchmarks.figures import Figure
from tools.benchmarks.rig import COMPANION

DERBYNET = {(5, 4): 12, (8, 4): 7, (13, 4): 12, (24, 4): 0, (5, 2): 0, (200, 2): 0}
"""Back-to-back heats, by racers and lanes. Its lanes are even, and its meetings within one."""
SCHEDULE_SECONDS, VIEW_SECONDS = 1.0, 0.5
LOGS = {"short": (21, 16), "long": (84, 16), "one": (1, 142)}
"""Round robins, and the racers in each."""


def measure(folder: Path) -> Iterator[Figure]:
    for (racers, lanes), theirs in DERBYNET.items():
        _, spread, met, in_a_row = quality(rotation.every_lane(racers, lanes, 1), range(racers))
        measured = f"meet {met[0]}-{met[1]}, lanes +-{spread}, {in_a_row} in a row"
        is_met = not spread and met[1] - met[0] <= 1 and in_a_row <= theirs
        yield Figure(f"{racers} racers, {lanes} lanes", measured, f"DerbyNet: {theirs}", is_met)
    timed = partial(_timed, folder)
    yield Figure("baseline: games, on an empty log", f"{timed('empty', 'games').whole:.2f} s")
    for form in ("lanes --lanes 4", "lanes --lanes 6", "round-robin", "double", "swiss"):
        new = ("tournament", "new", "Cup", *seat_names("Racer", 200), "--format", *form.split())
        yield _within(f"200 racers, {form}", timed("new", *new), SCHEDULE_SECONDS)
    for name, (events, racers) in LOGS.items():
        _referee_all(folder / f"{name}.db", events, racers)
    for command in (("tournament", "standings"), ("stats",)):
        short, long, one = (timed(name, *command) for name in LOGS)
        yield _within(f"{command[-1]}, 10,080 heats", long, VIEW_SECONDS)
        growth = long.whole / short.whole
        measured = f"whole {short.whole:.2f} s: {growth:.1f}x for 4x"
        yield Figure(f"{command[-1]}, 2,520 heats", measured, "<= 4x", growth <= 4)
        yield _within(f"{command[-1]}, 10,011 in one event", one, VIEW_SECONDS)
    shutil.rmtree(folder / "cache")
    yield _within("stats, with no cache", timed("long", "stats", runs=1), VIEW_SECONDS)


class Time(NamedTuple):
    whole: float
    work: float


def _within(what: str, time: Time, target: float) -> Figure:
    measured = f"{time.work:.2f} s; with start-up {time.whole:.2f} s"
    return Figure(what, measured, f"< {target} s", time.work < target)


def _timed(folder: Path, log: str, *arguments: str, runs: int = 5) -> Time:
    environment = os.environ | {"XDG_CACHE_HOME": str(folder.resolve() / "cache")}

    def seconds(log: str, *arguments: str) -> float:
        command, began = (
            [COMPANION, "--db", str(folder / f"{log}.db"), *arguments],
            time.perf_counter(),
        )
        subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=True)
        return time.perf_counter() - began

    pairs = [(seconds(log, *arguments), seconds("empty", "games")) for _ in range(runs)]
    return Time(median(own for own, _ in pairs), median(own - bare for own, bare in pairs))


def _referee_all(path: Path, events: int, racers: int) -> None:
    with Log(path) as log, log.transaction():
        for _ in range(events):
            _referee(log, racers)


def _referee(log: Log, racers: int) -> None:
    """The rows that `next` writes. A heat is a few throws, to save time."""
    game, names = find_game("speed"), seat_names("Racer", racers)
    settings = game.settings.read({"laps": 1, "lap_length": 10})
    rules = TournamentRules("League", game.key, settings.data(), "round-robin", 2)
    meeting = Meeting.found(log, rules, [Entered(tuple(map(Racer, names)))])
    for index, (number, lineup) in enumerate(meeting.state.lineups.items()):
        match = Match.begin(log, game, settings, [names[r] for r in lineup.racers], number)
        log.unlock(match.uuid)
        while move := next_move(match):
            match.play(move, SOFTWARE)
        outcome = game.outcome(match.head.state)
        assert outcome is not None
        places = tuple((names.index(name),) for (name,) in outcome.places)
        for row, known in enumerate(((), places), 2 * index + 2):
            raced = Raced(number, lineup.racers, known, match.uuid)
            body = adapter(Decision).dump_json(Decision(timestamp(), f"heat {number}", (raced,)))
            tournaments.add_decision(log, meeting.id, row, body.decode())

"""Schedules beside DerbyNet's published figures, and whole commands on a long log.

Each time is the median of five runs of the real command. The baseline is all start-up, and is run
in turn with it. The logs hold round robins, whose heats were all refereed.
"""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from companion.app.tables.demo import simple_move
from companion.app.tournaments.drafts import draft_tournament
from companion.app.tournaments.finding import Tournaments
from companion.catalogue import find_game
from companion.engine.odds import seat_names
from companion.referee.changes import play
from companion.referee.match import Match
from companion.store import tournaments
from companion.store.log import Log, adapter
from companion.store.rows import SOFTWARE, timestamp
from companion.tournament.changes import Decision, Raced, Racer, TournamentRules
from companion.tournament.scheduling import rotation
from companion.tournament.scheduling.quality import quality
from tools.benchmarks.builds import TODAY
from tools.benchmarks.figures import Measurement
from tools.benchmarks.samples import sample_count

DERBYNET = {(5, 4): 12, (8, 4): 7, (13, 4): 12, (24, 4): 0, (5, 2): 0, (200, 2): 0}
"""By racers and lanes: how often DerbyNet has somebody race twice in a row. Its racers get each
lane equally often, and all pairs meet equally often, give or take one."""
SCHEDULE_SECONDS = 1.0
"""Without start-up."""
READING_SECONDS = 2.0
"""With start-up."""
LOGS = {"short": (21, 16), "long": (84, 16), "one": (1, 142)}
"""For each log: how many round robins it holds, and the racers in each."""
RUNS = 5


class CommandTime(NamedTuple):
    """The seconds that a command takes."""

    with_start_up: float
    without_start_up: float


def measure(folder: Path) -> Iterator[Measurement]:
    yield from _beside_derbynet()
    baseline = _timed(folder, "empty", "games").with_start_up
    yield Measurement("baseline: games, on an empty log", f"{baseline:.2f} s")
    yield from _scheduling(folder)
    for name, (events, racers) in LOGS.items():
        _referee_all(folder / f"{name}.db", events, racers)
    yield from _reading(folder, "tournament", "standings")
    yield from _reading(folder, "stats")


def _beside_derbynet() -> Iterator[Measurement]:
    for (racers, lanes), theirs in DERBYNET.items():
        _, spread, met, in_a_row = quality(rotation.every_lane(racers, lanes, 1), range(racers))
        measured = f"meet {met[0]}-{met[1]}, lanes +-{spread}, {in_a_row} in a row"
        is_met = not spread and met[1] - met[0] <= 1 and in_a_row <= theirs
        yield Measurement(
            f"{racers} racers, {lanes} lanes", measured, f"DerbyNet: {theirs}", is_met
        )


def _scheduling(folder: Path) -> Iterator[Measurement]:
    for form in ("lanes --lanes 4", "lanes --lanes 6", "round-robin", "double", "swiss"):
        new = ("tournament", "new", "Cup", *seat_names("Racer", 200), "--format", *form.split())
        whole, own = _timed(folder, "new", *new)
        measured = f"{own:.2f} s; with start-up {whole:.2f} s"
        target = f"< {SCHEDULE_SECONDS} s"
        yield Measurement(f"200 racers, {form}", measured, target, own < SCHEDULE_SECONDS)


def _reading(folder: Path, *command: str) -> Iterator[Measurement]:
    short, long, one = (_timed(folder, name, *command).with_start_up for name in LOGS)
    for heats, seconds in {"10,080 heats": long, "10,011 in one event": one}.items():
        measured, target = f"{seconds:.2f} s with start-up", f"<= {READING_SECONDS} s"
        yield Measurement(f"{command[-1]}, {heats}", measured, target, seconds <= READING_SECONDS)
    growth = long / short
    measured = f"{short:.2f} s; 4x the heats: {growth:.1f}x"
    yield Measurement(f"{command[-1]}, 2,520 heats", measured, "<= 4x", growth <= 4)


def _timed(folder: Path, log: str, *arguments: str) -> CommandTime:
    def seconds(log: str, *arguments: str) -> float:
        command = TODAY.command("--db", folder / f"{log}.db", *arguments)
        began = time.perf_counter()
        subprocess.run(command, cwd=TODAY.folder, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began

    pairs = [
        (seconds(log, *arguments), seconds("empty", "games")) for _ in range(sample_count(RUNS))
    ]
    return CommandTime(median(own for own, _ in pairs), median(own - bare for own, bare in pairs))


def _referee_all(path: Path, events: int, racers: int) -> None:
    with Log(path) as log, log.transaction():
        for _ in range(events):
            _referee(log, racers)


def _referee(log: Log, racers: int) -> None:
    """Write a round robin's rows as `tournament next` would. Its heats are short, to save time."""
    game, names = find_game("speed"), seat_names("Racer", racers)
    settings = game.settings.read({"laps": 1, "lap_length": 10})
    rules = TournamentRules("League", game.key, settings.data(), "round-robin", 2)
    tournament = Tournaments(log).create(draft_tournament(rules, list(map(Racer, names))))
    for index, (number, lineup) in enumerate(tournament.state.lineups.items()):
        match = Match.begin(log, game, settings, [names[r] for r in lineup.racers], number)
        match.close()
        while match.prompts:
            play(match, simple_move(match).moves, SOFTWARE)
        outcome = game.outcome(match.head.state)
        assert outcome is not None
        places = tuple((names.index(name),) for (name,) in outcome.places)
        for row, known in enumerate(((), places), 2 * index + 2):
            raced = Raced(number, lineup.racers, known, match.uuid)
            body = adapter(Decision).dump_json(Decision(timestamp(), f"heat {number}", (raced,)))
            tournaments.add_decision(log, tournament.id, row, body.decode())

"""The jobs whose cost is measured, and the files that each one needs.

A job's function takes a `Workplace` and a size. It prepares the log there, and returns the
arguments of the command to measure.
"""

import json
import shutil
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from companion.engine.odds import seat_names
from tools.benchmarks.builds import Build

Arguments = tuple[str | Path, ...]
_NEW = ("tournament", "new", "Cup")


class Workplace(NamedTuple):
    """A folder in which one build has a log of its own."""

    build: Build
    folder: Path
    release: Build
    """It makes the logs that both builds start from. Today's build can open those too."""

    @property
    def log(self) -> Path:
        return self.folder / "log.db"

    def run(self, *arguments: str | Path, typed: str = "") -> str:
        command = self.build.command("--db", self.log, *arguments)
        return subprocess.run(
            command, cwd=self.build.folder, input=typed, capture_output=True, text=True, check=True
        ).stdout

    def roster(self, names: Iterable[str]) -> Arguments:
        file = self.folder / "roster.csv"
        file.write_text("\n".join(["Name", *names]), "utf-8")
        return "--roster", file


def odds(place: Workplace, steps: int) -> Arguments:
    return "odds", "speed", "--laps=1", f"--lap-length={steps}"


def latecomers(place: Workplace, racers: int) -> Arguments:
    place.run(*_NEW, "--format=single", *place.roster(seat_names("Racer", racers)))
    place.run("tournament", "record", "1", "1")
    return "tournament", "add", *place.roster(seat_names("Latecomer", racers))


def equal_names(place: Workplace, racers: int) -> Arguments:
    return *_NEW, *place.roster(["Mia"] * racers)


def one_line(place: Workplace, kilobytes: int) -> Arguments:
    file = place.folder / "roster.csv"
    file.write_text("a," * (500 * kilobytes), "utf-8")
    return *_NEW, "--roster", file


def dice_statistics(place: Workplace, games: int) -> Arguments:
    shutil.copy(_log_of_games(place.release, games), place.log)
    place.run("play", "speed", "Mia", "Tom", "--dice=typed")  # This upgrades the log, if need be.
    return "stats", "dice"


def new_round_robin(place: Workplace, racers: int) -> Arguments:
    return *_NEW, "--format=round-robin", *place.roster(seat_names("Racer", racers))


def record(place: Workplace, racers: int) -> Arguments:
    # Made by the release, which starts larger round robins than today's build does.
    place._replace(build=place.release).run(*new_round_robin(place, racers))
    place.run("tournament", "record", "1", "1")  # This upgrades the log, if need be.
    return "tournament", "record", "2", "1"


@cache
def _log_of_games(release: Build, games: int) -> Path:
    """A log with that many copies of one race. Importing them is quicker than playing each."""
    place = Workplace(release, release.folder / f"{games}-games", release)
    place.folder.mkdir()
    place.run("play", "speed", "Mia", "Tom", "--dice=rng", "--seed=1", typed="roll\n" * 40)
    first, race, last = place.run("export").splitlines()
    copies = (json.dumps(json.loads(race) | {"uuid": str(uuid4())}) for _ in range(games - 1))
    export = place.folder / "games.jsonl"
    export.write_text("\n".join([first, *copies, last, ""]), "utf-8")
    place.run("import", export)
    return place.log

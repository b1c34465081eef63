"""What real commands cost at a usual size and at ten times that, beside the release.

Figures are processor seconds and peak memory. Growth leaves out what the same command takes at the
smallest size, which is its start. Today's figures are the least of three runs.
"""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tools.benchmarks import cost_jobs as jobs
from tools.benchmarks.builds import TODAY, Build, released_build
from tools.benchmarks.figures import Measurement
from tools.benchmarks.samples import sample_count
from tools.benchmarks.usage import Usage, usage_of

WITH_THE_JOB = 15
"""The target for a job that is ten times as large, with room for noise. Its square would be 100."""
HARDLY = 3
"""The target where ten times the input leaves the job as it was."""
LEAST_MEASURABLE = Usage(seconds=0.1, megabytes=10)
"""Less than this, beyond the start, is lost in the start's noise. It counts as this much."""
RUNS = 3


class Cost(NamedTuple):
    """A command, its sizes, and how much its cost may grow at ten times the usual size."""

    title: str
    unit: str
    prepare: Callable[[jobs.Workplace, int], jobs.Arguments]
    usual: int
    time_growth: int = WITH_THE_JOB
    memory_growth: int = WITH_THE_JOB
    is_refused: bool = False
    largest: int = 0
    """A further size to show, which has no target."""


_SMALLEST = 12
COSTS = (
    Cost("`odds speed`", "steps", jobs.odds, 200),
    Cost("`add` of as many again to a begun `single`", "racers", jobs.latecomers, 160),
    Cost("`new` with a roster of equal names", "names", jobs.equal_names, 200),
    Cost("Refusing a roster of one line", "KB", jobs.one_line, 480, HARDLY, HARDLY, True),
    Cost("`stats dice`", "games", jobs.dice_statistics, 1000, memory_growth=HARDLY),
    Cost("One `record` in a round robin", "racers", jobs.record, 20, HARDLY, HARDLY, largest=447),
)
_TOO_MANY = Cost("`new`, a round robin", "racers", jobs.new_round_robin, 447, is_refused=True)


def measure(folder: Path) -> Iterator[Measurement]:
    release = released_build(folder)
    for cost in COSTS:
        yield Measurement(cost.title, "")
        for build in (release, TODAY):
            yield from _growth(cost, build, release)
    refusal = _usage(_TOO_MANY, _TOO_MANY.usual, TODAY, release)
    yield Measurement(f"Refusing a new round robin of {_TOO_MANY.usual}", str(refusal))


def _growth(cost: Cost, build: Build, release: Build) -> Iterator[Measurement]:
    sizes = [_SMALLEST, cost.usual, 10 * cost.usual, *([cost.largest] if cost.largest else [])]
    used = [_usage(cost, size, build, release) for size in sizes]
    for size, usage in zip(sizes, used, strict=True):
        yield Measurement(f"  {build.name}, {size:,} {cost.unit}", str(usage))
    time, memory = (
        max(tenfold - start, least) / max(usual - start, least)
        for start, usual, tenfold, least in zip(*used[:3], LEAST_MEASURABLE, strict=True)
    )
    growth = Measurement(f"  {build.name}, growth", f"time {time:.1f}x, memory {memory:.1f}x")
    if build == TODAY:
        is_met = time <= cost.time_growth and memory <= cost.memory_growth
        growth = growth._replace(
            target=f"<= {cost.time_growth}x, {cost.memory_growth}x", met=is_met
        )
    yield growth


def _usage(cost: Cost, size: int, build: Build, release: Build) -> Usage:
    with TemporaryDirectory(dir=release.folder.parent) as scratch:
        place = jobs.Workplace(build, Path(scratch), release)
        arguments, runs = cost.prepare(place, size), list[Usage]()
        # The release runs once, because it takes up to a minute.
        for number in range(sample_count(RUNS) if build == TODAY else 1):
            log = place.folder / f"run-{number}.db"
            if place.log.exists():
                shutil.copy(place.log, log)
            command = build.command("--db", log, *arguments)
            runs.append(usage_of(command, build.folder, is_refused=cost.is_refused))
    return Usage(min(run.seconds for run in runs), min(run.megabytes for run in runs))

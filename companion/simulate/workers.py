"""Spreads an experiment's games over the cores, a few batches at a time."""

import os
import signal
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import active_children, get_context, parent_process
from threading import Thread

from companion.simulate.experiment import Experiment, Plan
from companion.simulate.totals import Totals

_THROWS_A_BATCH = 3000
"""About a tenth of a second's work: Ctrl-C loses little, and messaging costs little."""
_experiment: Experiment | None = None


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    # Windows cannot wait for more than 61 processes.
    return len(affinity(0)) if affinity else min(os.cpu_count() or 1, 61)


def batches(
    experiment: Experiment, games: int, workers: int, *, in_server: bool = False
) -> Generator[Totals, None, None]:
    """Each batch's totals, in order. Stopping early gives the same as asking for fewer games.

    A server never plays them itself, which would slow its tables. It also has threads, so it starts
    its workers afresh and does not fork.
    """
    first = experiment.tally(range(1))
    yield first
    size = max(_THROWS_A_BATCH // max(first.sums[-1], 1), 1)
    ranges = (range(start, min(start + size, games)) for start in range(1, games, size))
    workers = min(workers, -(-(games - 1) // size))
    if workers < 1 or (workers == 1 and not in_server):
        yield from map(experiment.tally, ranges)
        return
    context = get_context("spawn" if in_server else None)
    pool = ProcessPoolExecutor(workers, context, _set_up, (experiment.plan,))
    under_way: deque[Future[Totals]] = deque()
    try:
        for batch in ranges:
            under_way.append(pool.submit(_play, batch))
            if len(under_way) > 3 * workers:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    except BaseException:
        for worker in active_children():  # One long game must not keep Ctrl-C waiting.
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def _set_up(plan: Plan) -> None:
    global _experiment
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_die_with_parent, daemon=True).start()
    _experiment = Experiment(plan)


def _die_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play(games: range) -> Totals:
    assert _experiment is not None
    return _experiment.tally(games)

"""A comparison that is worked out in the background, while a page shows how far it is."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from threading import Event, Thread

from companion.app import analysis
from companion.app.analysis import SimulationProgress, SimulationRequest, Variant
from companion.app.error_log import unexpected
from companion.engine.errors import Problem
from companion.engine.game import AnyGame
from companion.engine.odds import OddsAnswer
from companion.simulate.workers import usable_cores

_FORGOTTEN_SECONDS = 60
"""A simulation that nobody has looked at for this long is stopped."""


class BackgroundComparison:
    """It starts at once. It simulates `games` of each variant, or else works out the odds."""

    def __init__(self, game: AnyGame, variants: Mapping[str, Variant], games: int | None) -> None:
        self.odds: dict[str, OddsAnswer] = {}
        self.simulations: dict[str, SimulationProgress] = {}
        """By the variant's name."""
        self.problem: Problem | None = None
        self._game, self._variants, self._games = game, variants, games
        self._looked_at, self._stopping = time.monotonic(), Event()
        self._thread = Thread(target=self._run, name="comparison", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def games_played(self) -> int:
        return sum(progress.games_played for progress in self.simulations.values())

    def share_done(self) -> float:
        """From 0 to 1. A simulation stops if nobody calls this for a minute."""
        self._looked_at = time.monotonic()
        if self._games:
            return self.games_played / (self._games * len(self._variants))
        return len(self.odds) / len(self._variants)

    def stop(self) -> None:
        """Returns once it has stopped. The results so far stay."""
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            if self._games:
                self._simulate(self._games)
            else:
                for name, variant in self._variants.items():
                    self.odds = self.odds | analysis.compared_odds(self._game, {name: variant})
        except Problem as problem:
            self.problem = problem
        except Exception as error:
            self.problem = unexpected(error)

    def _simulate(self, games: int) -> None:
        """The variants take turns, so that there is soon something to compare."""
        workers = max((usable_cores() - 1) // len(self._variants), 1)  # The tables need a core too.
        with ExitStack() as stack:
            running = {}
            for name, variant in self._variants.items():
                request = SimulationRequest({name: variant}, games)
                updates = analysis.simulate(self._game, request, workers, in_server=True)
                running[name] = stack.enter_context(closing(updates))
            while running and not self._stopping.is_set():
                if time.monotonic() - self._looked_at > _FORGOTTEN_SECONDS:
                    return
                name = min(running, key=self._games_of)
                if progress := next(running[name], None):
                    self.simulations = self.simulations | {name: progress}
                else:
                    del running[name]

    def _games_of(self, name: str) -> int:
        return self.simulations[name].games_played if name in self.simulations else 0

"""Plays simulated games under one set of rules and policies."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from companion.engine.errors import Illegal, Unreadable
from companion.engine.events import Event
from companion.engine.game import AnyGame
from companion.engine.odds import Given, Measure
from companion.engine.text import counted, fold, listed, quoted
from companion.simulate.totals import Totals

THROWS = Measure("throws", "throws and draws")


class Plan(NamedTuple):
    """What to simulate. It is all that a worker process needs to build the same experiment."""

    find_game: Callable[[str], AnyGame]
    game: str
    given: Given
    players: int | None
    policy: str
    seed: int


class Experiment:
    """A game with its settings and a policy for each seat, ready to be played many times."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.game = plan.find_game(plan.game)
        if self.game.simulation is None:
            raise Illegal(f"{self.game.title} cannot be simulated.")
        self.simulation = self.game.simulation()
        self.trial = self.simulation.trial(plan.given, plan.players)
        self.measures = (*self.trial.measures, THROWS)
        self.policy_names = self._policies(plan.policy)
        policies = (self.simulation.policies[name] for name in self.policy_names)
        self._by_seat = dict(zip(self.trial.seats, policies, strict=True))

    def tally(self, games: range) -> Totals:
        """Play the games with these numbers, and add up their measures."""
        totals = Totals(len(self.measures))
        for number in games:
            totals.add(self._play(number))
        return totals

    def _play(self, number: int) -> list[int]:
        """One game's measures. Its number seeds its dice, so any worker gets the same result."""
        draw = Random(f"{self.plan.seed}:{number}").random
        game, trial, state = self.game, self.trial, self.trial.state
        events: list[Event] = []
        throws = 0

        def chance(limit: int) -> int:
            return int(draw() * limit)

        while not trial.is_over(state) and (prompts := game.prompts(state)):
            prompt = prompts[0]
            policy = self._by_seat.get(prompt.player)
            move = policy(state) if policy else None
            if move is None and prompt.by_chance:
                throws += 1
            state, happened = game.advance(state, move or prompt.answer(prompt.sample(chance)))
            events += happened
        return [*map(int, trial.measure(state, events)), throws]

    def _policies(self, typed: str) -> tuple[str, ...]:
        """A policy's name for each seat. The last one named also plays any seats after it."""
        known, seats = self.simulation.policies, len(self.trial.seats)
        names = fold(typed).replace("+", " ").replace(",", " ").split() or [next(iter(known))]
        for name in names:
            if name not in known:
                raise Unreadable(f"There is no policy {quoted(name)}: use {listed(known, 'or')}.")
        if len(names) > seats:
            raise Illegal(f"There are {len(names)} policies for {counted(seats, 'seat')}.")
        return (*names, *names[-1:] * (seats - len(names)))

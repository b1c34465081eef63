"""Plays simulated games under one set of rules and policies."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from companion.engine.checks import refused_own_move
from companion.engine.errors import GameFault, Illegal, Refused, Unreadable
from companion.engine.events import Event
from companion.engine.game import AnyGame
from companion.engine.moves import Answer
from companion.engine.odds import Given, Measure
from companion.engine.prompts import random_source
from companion.engine.text import counted, fold, listed, quoted
from companion.simulate.any_game import simulation_of
from companion.simulate.totals import Estimate, Totals

THROWS = Measure("throws", "throws and draws")
MOST_MOVES = 2_000_000
"""In one game. Our longest race, with eight cars of one die each, has a quarter of that."""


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
        self.simulation = simulation_of(self.game)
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

    def estimates(self, totals: Totals) -> dict[Measure, Estimate]:
        return {
            measure: totals.estimate(index, is_share=measure.is_share)
            for index, measure in enumerate(self.measures)
        }

    def _play(self, number: int) -> list[int]:
        """One game's measures. Its number seeds its dice, so any worker gets the same result."""
        chance = random_source(Random(f"{self.plan.seed}:{number}").random)
        trial, state, policies = self.trial, self.trial.state, self._by_seat
        prompts_in, advance, is_over = self.game.prompts, self.game.advance, trial.is_over
        events: list[Event] = []
        throws = 0
        for _ in range(MOST_MOVES):
            if (is_over and is_over(state)) or not (prompts := prompts_in(state)):
                return [*map(int, trial.measure(state, events)), throws]
            prompt = prompts[0]
            policy = policies.get(prompt.owner or prompt.who)
            if (move := policy(state) if policy else None) is None:
                throws += prompt.by_chance
                move = Answer(prompt.who, prompt.topic, prompt.sample(chance))
            try:
                state, happened = advance(state, move)
            except Refused as refusal:
                raise refused_own_move(self.game, move, refusal) from refusal
            events += happened
        raise GameFault(self.game.title, f"A game has not ended after {MOST_MOVES:,} moves.")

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

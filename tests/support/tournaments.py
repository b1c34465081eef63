"""A tournament with no log, for tests of its rules."""

from random import Random

from companion.tournament import decisions
from companion.tournament.changes import RULES_VERSION, Racer, TournamentRules
from companion.tournament.scheduling.planner import replan
from companion.tournament.standings import standings
from companion.tournament.state import Tournament


class Cup:
    """A tournament with racers R0, R1 and so on, which a test can play and change."""

    def __init__(self, form, racers, lanes=2, groups=(), seed=0, **rules):
        """The racers are dealt out to the `groups` in turn."""
        rules = {"version": RULES_VERSION} | rules
        self.state = Tournament(TournamentRules("Cup", "speed", {}, form, lanes, **rules))
        self.run, self._rng, self._groups = [], Random(racers + 1000 * seed), groups or [""]
        self.add(racers)

    def decide(self, changes, called=()):
        at = f"2026-01-01T12:{len(self.run) % 60:02}:00+00:00"
        self.state = self.state.after(replan(self.state, changes, called), at)
        return self

    def add(self, count, called=()):
        first, groups = len(self.state.racers), self._groups
        racers = [
            Racer(f"R{n}", group=groups[n % len(groups)]) for n in range(first, first + count)
        ]
        return self.decide(decisions.enter(self.state, racers)[0], called)

    def drop(self, *racers):
        return self.decide(decisions.withdraw(self.state, *racers))

    def places(self):
        """Each racer's place, by their id."""
        return [row.place for row in sorted(standings(self.state))]

    def finish(self, lineup, order):
        assert self.state.withdrawn.keys().isdisjoint(order) or lineup.run
        self.run.append(tuple(order))
        return decisions.record(self.state, lineup, tuple((racer,) for racer in order))

    def play(self, heats, finishing=None):
        """Play that many heats. `finishing` orders a heat's racers, by default at random."""
        finishing = finishing or (lambda racers: self._rng.sample(racers, len(racers)))
        while heats and (ready := self.state.queue()[:heats]):
            self.decide([c for one in ready for c in self.finish(one, finishing(one.racers))])
            heats -= len(ready)
        return self

    def play_out(self, finishing=None):
        assert not self.play(10_000, finishing).state.heats_left
        return self

    def beats(self, winner, loser):
        lineup = next(
            one for one in self.state.lineups.values() if {*one.racers} == {winner, loser}
        )
        return self.decide(self.finish(lineup, (winner, loser)))

    def results(self):
        return {number: one.run for number, one in self.state.lineups.items() if one.run}

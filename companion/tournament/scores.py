"""Points, wins and opponents, added up over some heats."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from companion.tournament.state import Lineup, Tournament


class Scores:
    """Each racer's points, races, wins and opponents in the given heats."""

    def __init__(
        self, tournament: Tournament, lineups: Sequence[Lineup], byes: Sequence[int]
    ) -> None:
        top = tournament.rules.lanes - 1
        self.points: dict[int, float] = defaultdict(float)
        self.beaten: dict[int, list[int]] = defaultdict(list)
        self.met: dict[int, list[int]] = defaultdict(list)
        raced, won, points = list[int](), list[int](), self.points
        for racer in byes:
            points[racer] += top
        counted = filter(tournament.counts, lineups) if tournament.left_early else lineups
        for heat, _, status, run, _ in counted:
            if not run or status != "played":
                continue
            behind, step = sum(run.places, ()), top / (len(run.lanes) - 1)
            for place in run.places:
                behind = behind[len(place) :]
                earned = step * (len(behind) + (len(place) - 1) / 2)
                for racer in place:
                    if racer not in heat.guests:
                        points[racer] += earned
                        raced.append(racer)
                        self.beaten[racer] += behind
                        self.met[racer] += run.lanes
            won += [racer for racer in run.places[0] if racer not in heat.guests]
        self.races, self.wins = Counter(raced), Counter(won)

    def by_points(self, racers: list[int]) -> dict[int, float]:
        return {racer: round(self.points[racer], 6) for racer in racers}

    def head_to_head(self, racers: list[int]) -> Counter[int]:
        level, balance = set(racers), Counter[int]()
        for racer in racers:
            losers = [loser for loser in self.beaten[racer] if loser in level]
            balance[racer] += len(losers)
            balance.subtract(losers)
        return balance

    def by_opponents(self, racers: list[int]) -> dict[int, float]:
        points = self.points
        return {r: round(sum(points[o] for o in self.met[r] if o != r), 6) for r in racers}

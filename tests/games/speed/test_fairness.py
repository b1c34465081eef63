"""Odds under house rules: the solver, a plain recursion and the simulator have to agree."""

from collections import Counter
from functools import cache
from itertools import product
from math import sqrt

import pytest

from companion.api.running import Playthrough, simulate
from companion.catalogue import find_game
from companion.games.speed.analysis.chances import chances

SPEED = find_game("speed")
ODDS = SPEED.odds()
RACES = [
    {"lap_length": 19, "dice": (3, 2), "nitros": (1, 2), "head_start": (0, 5), "pit": True},
    {"lap_length": 22, "dice": (4, 4), "nitros": (2, 0), "head_start": (0, 0), "pit": True},
    {"lap_length": 13, "dice": (1, 2), "nitros": (5, 1), "head_start": (2, 0), "pit": False},
    {"lap_length": 18, "dice": (2, 3), "nitros": (3, 2), "head_start": (1, 0), "pit": True}
    | {"order": "fixed", "tie": "roll-off"},
]


@cache
def throws(dice):
    ways = Counter()
    for faces in product(range(1, 7), repeat=dice):
        blows = faces.count(6) > 1
        ways[-(-sum(faces) // 2) if blows else sum(faces), blows] += 1 / 6**dice
    return list(ways.items())


def by_recursion(lap_length, dice, nitros, head_start, pit, order="leader", tie="first"):
    """The inner car's chance, straight from the rules. A car is its steps, damage and nitros."""

    @cache
    def value(cars, waiting, first, finishing):
        if not waiting and any(finishing):
            if finishing[0] != finishing[1]:
                return float(finishing[0] > finishing[1])
            return float(first == 0) if tie == "first" else 0.5
        if not waiting:
            first = int(order == "leader" and cars[1][0] > cars[0][0])
            return value(cars, (first, 1 - first), first, (0, 0))
        lane, (steps, blown, left) = waiting[0], cars[waiting[0]]

        def after(car, move):
            both = (cars[0], car) if lane else (car, cars[1])
            own = move if car[0] >= lap_length else 0
            moves = (finishing[0], own) if lane else (own, finishing[1])
            return value(both, waiting[1:], first if waiting[1:] or any(moves) else 0, moves)

        options = [after((steps, False, left), 0)] if pit and blown else []
        for fired in range(min(left, 1) + 1):
            thrown = throws((1 if blown else dice[lane]) + fired)
            options.append(
                sum(p * after((steps + m, blown or b, left - fired), m) for (m, b), p in thrown)
            )
        return min(options) if lane else max(options)

    return value(tuple(zip(head_start, (False, False), nitros, strict=True)), (), 0, (0, 0))


def exact(race):
    return ODDS.before_play({"laps": 1, **race}).data["win"][0]


def fairness(*names, **given):
    return ODDS.fairness(SPEED.settings.read(given), names)


@pytest.mark.parametrize("race", RACES)
def test_the_exact_odds_are_those_of_a_plain_recursion(race):
    wanted = pytest.approx(by_recursion(**race), abs=1e-12)
    assert exact(race) == wanted
    assert fairness("A", "B", laps=1, **race).chances.to_win["A"] == wanted
    assert chances(Playthrough(SPEED, "AB", {"laps": 1, **race}).state).to_win["A"] == wanted


@pytest.mark.slow
@pytest.mark.parametrize("race", [*RACES, {**RACES[0], "lap_length": 60, "dice": (4, 3)}])
def test_the_simulator_meets_the_exact_odds_with_best_play(race):
    games = 1500
    played = simulate(SPEED, games, settings={"laps": 1, **race}, policy="best", seed=3)
    assert abs(played["wins_1"].mean - exact(race)) < 3.5 * 0.5 / sqrt(games)


def test_pit_stops_change_the_odds():
    race = {"lap_length": 60, "dice": (4, 2)}
    assert exact(race | {"pit": True}) > exact(race) + 0.1


@pytest.mark.slow
@pytest.mark.parametrize(
    "given",
    [
        {"dice": "4,3,2", "nitros": 0, "head_start": "0,6,14", "pit": "yes"},
        {"dice": "3,2,1", "nitros": "3,4,5", "head_start": "0,5,11", "laps": 1},
    ],
)
def test_the_estimate_for_more_cars_meets_the_simulator(given):
    answer, played = ODDS.before_play(given), simulate(SPEED, 4000, settings=given)
    assert answer.data["estimate"]
    assert answer.data["win"] == pytest.approx([played[f"wins_{n}"].mean for n in "123"], abs=0.028)


def test_a_hint_weighs_the_pit_stop_against_the_throw_and_the_nitro():
    race = Playthrough(SPEED, "AB", {"pit": "yes", "dice": 3, "order": "fixed"})
    for throw in ("6 6 1", "1 2 3"):
        race.answer(throw)
    hint = ODDS.hint(race.state)
    assert hint.text.endswith("make a pit stop.")
    assert hint.data["with_pit"] > max(hint.data["with_nitro"], hint.data["without_nitro"])
    race.command("pit")
    assert chances(race.state).to_win["A"] == pytest.approx(hint.data["with_pit"])


def test_a_hint_follows_what_the_table_has_overruled():
    race = Playthrough(SPEED, "AB", {"laps": 1})
    race.command("set B nitros 4")
    race.command("laps 2")
    assert chances(race.state).to_win["A"] == pytest.approx(exact({"laps": 2, "nitros": "1,4"}))


def test_no_other_head_start_comes_nearer_to_what_is_offered():
    given = {"laps": 1, "dice": "3,2", "pit": "yes"}
    gaps = range(-27, 28)
    inner = {gap: exact(given | {"head_start": (max(gap, 0), max(-gap, 0))}) for gap in gaps}
    handicaps = fairness("Dad", "Mia", **given).handicaps
    assert [one.favours for one in handicaps] == ["", "Dad", "Mia"]
    for one, aim in zip(handicaps, (1 / 2, 2 / 3, 1 / 3), strict=True):
        best = min(gaps, key=lambda gap, aim=aim: abs(inner[gap] - aim))
        assert (one.numbers["Dad"] - one.numbers["Mia"], min(one.numbers.values())) == (best, 0)
        assert one.chances.to_win["Dad"] == pytest.approx(inner[best])


def test_a_larger_field_is_estimated_and_evened_out():
    found = fairness("A", "B", "C", dice="3,2,1", pit="yes")
    assert not found.chances.is_exact
    even, *_ = found.handicaps
    given = {"dice": "3,2,1", "pit": "yes", "head_start": list(even.numbers.values())}
    assert ODDS.before_play(given).data["win"] == pytest.approx([1 / 3] * 3, abs=0.04)


def test_nothing_is_offered_that_misses_its_aim_or_favours_a_bot():
    assert fairness("A", "B", laps=1, lap_length=1, dice="4,1").handicaps == ()
    assert [one.favours for one in fairness("Mia", bots=1).handicaps] == ["Mia"]

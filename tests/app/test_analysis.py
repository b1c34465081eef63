"""Exact odds and simulations, by calling the application."""

import pytest

from companion.app.analysis import (
    Comparison,
    SimulationRequest,
    Variant,
    exact_odds,
    simulate,
    variants_of,
)
from companion.catalogue import OUR_GAMES, find_game
from companion.engine.errors import Refused

SPEED = find_game("speed")
USUAL = {"": Variant({})}


def compared(key, *values):
    return variants_of(SPEED, Variant({}), Comparison(key, values))


def simulated(game, request):
    *_, last = simulate(game, request, workers=1)
    return last


def means(result):
    return {measure.key: estimate.mean for measure, estimate in result.estimates.items()}


def test_exact_odds_follow_the_settings():
    found = exact_odds(find_game("space-race"), {"attack": 3, "defence": 0})
    assert list(found.data["damage"]) == [1 / 8, 3 / 8, 3 / 8, 1 / 8]


def test_a_game_without_exact_odds_is_refused_with_a_code():
    with pytest.raises(Refused) as refused:
        exact_odds(find_game("bmx"), {})
    assert (refused.value.code, refused.value.data) == ("no_exact_odds", {"game": "bmx"})
    assert "companion" not in str(refused.value)


@pytest.mark.parametrize("key", OUR_GAMES)
def test_a_drawn_seed_is_reported_and_repeats_the_result(key):
    game, request = find_game(key), SimulationRequest(USUAL, games=3)
    drawn = simulated(game, request)
    assert simulated(game, request._replace(seed=drawn.seed)) == drawn
    assert drawn.games_played == 3


def test_another_seed_gives_another_result():
    one, other = (simulated(SPEED, SimulationRequest(USUAL, 10, seed=seed)) for seed in (1, 2))
    assert one.results != other.results


def test_progress_starts_at_nothing_and_keeps_each_finished_variant():
    request = SimulationRequest(compared("Laps", "1", "3"), 30, seed=1)
    updates = list(simulate(SPEED, request, workers=1))
    assert [update.games_played for update in updates] == [0, 1, 30, 31, 60]
    assert {update.games_in_all for update in updates} == {60}
    short, long = updates[-1].results
    assert updates[2].results == (short,)
    assert (short.variant, long.variant) == ("laps=1", "laps=3")
    assert 2.5 * means(short)["turns"] < means(long)["turns"] < 3.5 * means(short)["turns"]


def test_policies_and_players_can_be_compared():
    request = SimulationRequest(compared("policy", "never", "early"), 5, seed=1)
    never, early = simulated(SPEED, request).results
    assert (never.policies, early.policies) == (("never", "never"), ("early", "early"))
    results = simulated(SPEED, request._replace(variants=compared("players", "2", "4"))).results
    assert [len(result.seats) for result in results] == [2, 4]


@pytest.mark.parametrize(
    ("comparison", "code"),
    [
        (Comparison("laps", ()), "bad_comparison"),
        (Comparison("laps", ("1", "")), "bad_comparison"),
        (Comparison("=laps", ("1",)), "bad_comparison"),
        (Comparison("laps", ("1",) * 21), "bad_comparison"),
        (Comparison("laps", ("1", "99")), "bad_setting"),
        (Comparison("players", ("2", "many")), "unreadable"),
    ],
)
def test_a_bad_comparison_is_refused_before_any_game(comparison, code):
    with pytest.raises(Refused) as refused:
        next(simulate(SPEED, SimulationRequest(compared(comparison.key, *comparison.values), 10)))
    assert refused.value.code == code

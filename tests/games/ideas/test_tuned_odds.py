"""With other numbers, both exact calculations and the simulator still agree."""

from math import sqrt

import pytest

from companion.api.running import simulate
from companion.games.ideas.analysis.duration import likely_throws
from companion.games.ideas.analysis.fates import prospects
from tests.support.ideas import IDEAS, TUNED, ideas_table

SETS = {
    "every number": TUNED,
    "large jumps": {
        "rejection_faces": "none",
        "develop_rerolls": 0,
        "first_month_supporters": "0,100,400,1000,5000,10000",
        "staff_pick": 5000,
        "viral": 0,
        "review_dice": 1,
        "review_needed": 1,
        "milestones": "1000:3,5000:5,10000:7",
    },
    "only luck and popularity": {
        "idea_faces": "1-6",
        "rejection_faces": "4-6",
        "first_month_supporters": [0] * 6,
        "stage_4_supporters": [0] * 6,
        "stage_5_supporters": [0] * 6,
        "popular_from": 100,
        "calendar": "restart",
        "first_month": 1,
        "milestones": "350:4,1000:5,2000:6",
    },
}


@pytest.fixture(params=SETS.values(), ids=SETS)
def given(request):
    return request.param


def simulated(given, policy, games):
    """The mean of each measure, in games of one idea."""
    one_idea = {**given, "ideas": 1}
    figures = simulate(IDEAS, games, settings=one_idea, players=1, policy=policy, seed=1)
    return {key: figure.mean for key, figure in figures.items()}


def test_the_forward_and_the_backward_calculation_agree(log, given):
    table = ideas_table(log, **given)
    table.type("hint")
    backward, forward = (
        table.report.messages[0].data["choices"],
        IDEAS.odds().before_play(given).data,
    )
    assert backward["submit"] == pytest.approx(forward["plain"], abs=1e-12)
    assert sum(forward["developed"].values()) == pytest.approx(1)
    # The hint chooses the best re-rolls, which the simple policy may miss.
    assert backward["develop"]["passed"] >= forward["developed"]["passed"] - 1e-12


def test_they_agree_on_a_developed_idea_where_the_simple_policy_is_the_best(log):
    given = TUNED | {"first_month_supporters": "0,0,0,0,400,400", "popular_faces": "5,6"}
    table = ideas_table(log, **given)
    table.type("hint")
    backward = table.report.messages[0].data["choices"]["develop"]
    assert backward == pytest.approx(IDEAS.odds().before_play(given).data["developed"], abs=1e-12)


@pytest.mark.parametrize("games", [500, pytest.param(8000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("policy", ["submit", "develop"])
def test_the_simulator_meets_the_exact_fates(given, policy, games):
    means = simulated(given, policy, games)
    exact = prospects(IDEAS.settings.read(given), developed=policy == "develop")
    for fate, chance in exact.fates.items():
        error = sqrt(chance * (1 - chance) / games)
        assert means[fate] == pytest.approx(chance, abs=3.5 * error), fate


@pytest.mark.parametrize("quick", [False, True])
def test_the_forecast_meets_the_simulator(given, quick):
    given = {**given, "quick": quick, "ideas": 1}
    forecast = likely_throws(IDEAS.settings.read(given), 1)
    assert forecast == pytest.approx(simulated(given, "submit", 500)["throws"], rel=0.07)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, "while it has no supporters."),
        ({"popular_faces": "3"}, "while it has no supporters and is not popular."),
        ({"develop_rerolls": 0}, "may not throw again"),
        ({"first_month_supporters": [100] * 6}, "keeps its first throw"),
    ],
)
def test_the_odds_say_when_a_developed_idea_throws_again(given, words):
    assert words in IDEAS.odds().before_play(given).details[0]

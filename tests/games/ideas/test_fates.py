"""The rules against the exact figures, and the forecast against whole games."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import mean

import pytest

from companion.games.ideas.analysis.duration import likely_throws
from companion.games.ideas.analysis.fates import prospects
from tests.support.ideas import IDEAS

FATES = ("rejected", "no_badge", "badge_1k", "badge_5k", "failed_review", "passed")
EXACT = {
    "submit": (0.027778, 0.128111, 0.258153, 0.338728, 0.064097, 0.183133),
    "develop": (0.027778, 0.099954, 0.238136, 0.350321, 0.073581, 0.210230),
}
ODD_RULES = {"first_month": 1, "calendar": "restart", "milestones": "450:4,3000:7,5000:12"}


def played_out(state, path, rng):
    """The last state and the number of throws. The defaults throw again only with no supporters."""
    throws = 0
    while prompts := IDEAS.prompts(state):
        (prompt,) = prompts
        value = prompt.sample(rng.randrange) if prompt.by_chance else prompt.default or path
        state, _ = IDEAS.advance(state, prompt.answer(value))
        throws += prompt.by_chance
    return state, throws


def check_sample(settings, path, chances, ideas):
    state, _ = IDEAS.start(IDEAS.settings.read({"ideas": 1, **settings}), ("Red",))
    state, _ = IDEAS.apply(state, IDEAS.prompts(state)[0].answer((6,)))
    rng = Random(path)
    seen = Counter(played_out(state, path, rng)[0].ideas[0].fate for _ in range(ideas))
    for fate, chance in zip(FATES, chances, strict=True):
        error = sqrt(chance * (1 - chance) / ideas)
        assert seen[fate] / ideas == pytest.approx(chance, abs=3.5 * error), fate


@pytest.mark.parametrize("path", EXACT)
@pytest.mark.slow
def test_ideas_played_through_the_rules_meet_the_exact_fates(path):
    check_sample({}, path, EXACT[path], 8000)


@pytest.mark.parametrize("path", EXACT)
def test_the_recursion_gives_the_exact_fates(path):
    fates = prospects(IDEAS.settings.read({}), developed=path == "develop").fates
    assert [fates[fate] for fate in FATES] == pytest.approx(EXACT[path], abs=5e-7)


@pytest.mark.slow
def test_the_rules_and_the_recursion_agree_under_other_settings():
    fates = prospects(IDEAS.settings.read(ODD_RULES), developed=True).fates
    check_sample(ODD_RULES, "develop", [fates[fate] for fate in FATES], 3000)


def test_the_other_readings_have_their_known_effects():
    def fates(**settings):
        return prospects(IDEAS.settings.read(settings), developed=False).fates

    assert round(12 * fates()["passed"], 1) == 2.2
    assert round(12 * fates(first_month=1)["passed"], 1) == 2.7
    restarted = fates(calendar="restart")
    assert round(restarted["passed"] + restarted["failed_review"], 2) == 0.75


@pytest.mark.parametrize(("players", "quick"), [(1, True), (3, False), (3, True), (6, False)])
@pytest.mark.slow
def test_the_forecast_is_near_the_mean_length_of_real_games(players, quick):
    settings, rng = IDEAS.settings.read({"quick": quick}), Random(players)
    state, _ = IDEAS.start(settings, tuple("ABCDEF"[:players]))
    lengths = [played_out(state, "submit", rng)[1] for _ in range(120)]
    assert likely_throws(settings, players) == pytest.approx(mean(lengths), rel=0.15)

"""What a simulation adds up, and the questions that cannot be answered."""

import pytest

from companion.app.analysis import (
    Comparison,
    SimulationRequest,
    Variant,
    exact_odds,
    simulate,
    variants_of,
)
from companion.catalogue import find_game
from companion.engine.errors import Refused
from companion.simulate.totals import Totals


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"laps": "20", "lap_length": "10000"}, "200,000 steps are too many"),
        ({"nitro": "often"}, "use best, never, inner or outer"),
    ],
)
def test_odds_that_cannot_be_worked_out(given, reason):
    with pytest.raises(Refused, match=reason):
        exact_odds(find_game("speed"), given)


@pytest.mark.parametrize(
    ("game", "more", "reason"),
    [
        ("speed", {"comparison": Comparison("laps", ("1", "99"))}, "from 1 to 20"),
        ("space-race", {"players": 4}, "Only attacks are simulated"),
    ],
)
def test_a_simulation_that_cannot_be_run(game, more, reason):
    variants = {"": Variant({}, more.get("players"), more.get("policy", ""))}
    if "comparison" in more:
        variants = variants_of(find_game(game), Variant({}), more["comparison"])
    with pytest.raises(Refused, match=reason):
        next(simulate(find_game(game), SimulationRequest(variants, 10)))


def test_every_idea_of_the_pool_is_accounted_for():
    *_, last = simulate(
        find_game("ideas"), SimulationRequest({"": Variant({})}, 20, seed=1), workers=1
    )
    means = {measure.key: found.mean for measure, found in last.results[0].estimates.items()}
    fates = "rejected no_badge badge_1k badge_5k failed_review passed cut_short left_in_pool"
    assert sum(means[key] for key in fates.split()) == pytest.approx(12)


def test_the_intervals_are_the_textbook_ones():
    tally = Totals(2)
    for number in range(10):
        tally.add([0, number])
    assert tally.estimate(0, is_share=True) == pytest.approx((0, 0, 0.277533), abs=1e-6)
    assert tally.estimate(1, is_share=False) == pytest.approx((4.5, 2.623477, 6.376523), abs=1e-6)

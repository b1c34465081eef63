"""The solver against the published figures, and against heats played through the real rules."""

from math import sqrt

import pytest

from companion.catalogue import find_game
from companion.games.speed.analysis.chances import chances
from companion.simulate.experiment import Experiment, Plan
from tests.support.races import THROWS
from tests.support.tables import Seated

ODDS = find_game("speed").odds()
EXACT = {
    "best": (0.501987, 0.501032, 0.500684),
    "never": (0.503497, 0.502011, 0.501389),
    "inner": (0.716890, 0.643040, 0.602622),
}


def win(**given):
    return ODDS.before_play(given).data["win"]


def simulated(games, policy, players=2, **given):
    experiment = Experiment(Plan(find_game, "speed", given, players, policy, 7))
    return [wins / games for wins in experiment.tally(range(games)).sums[:players]]


def hinted(table):
    table.type("hint")
    return table.report.messages[0]


@pytest.mark.parametrize("nitro", EXACT)
@pytest.mark.parametrize("laps", [1, 2, 3])
def test_the_exact_figures(nitro, laps):
    inner, outer = win(laps=laps, nitro=nitro)
    assert round(inner, 6) == EXACT[nitro][laps - 1]
    assert inner + outer == pytest.approx(1)


def test_the_camaro_should_have_kept_its_nitro(log):
    table = Seated(log)
    table.type(*THROWS[:7])
    hint = hinted(table)
    assert hint.text == "Camaro wins 16.5% with nitro now, and 24.8% without: keep it."
    assert round(hint.data["with_nitro"], 6) == 0.164889
    assert round(hint.data["without_nitro"], 6) == 0.248027
    assert table.view.moves == 7


@pytest.mark.parametrize(
    ("nitro", "policy", "given"),
    [
        ("never", "never", {"lap_length": 5}),
        ("never", "never", {"lap_length": 5, "tie": "roll-off"}),
        ("best", "best", {"lap_length": 9, "order": "fixed", "finish": "pass"}),
        ("outer", "never+best", {"lap_length": 3}),
    ],
)
@pytest.mark.slow
def test_solver_and_simulator_agree_under_other_settings(nitro, policy, given):
    games, given = 3000, given | {"laps": 1}
    exact, played = win(nitro=nitro, **given)[0], simulated(games, policy, **given)[0]
    assert abs(played - exact) < 3.5 * 0.5 / sqrt(games)


@pytest.mark.parametrize("settings", [{}, {"order": "fixed"}, {"tie": "roll-off"}])
@pytest.mark.slow
def test_a_chance_is_the_mean_of_those_after_each_throw(log, settings):
    """So the table agrees with the real rules at every state that these heats pass through."""
    for seed in range(12):
        table = Seated(log, seed=seed, laps=1, lap_length=9 + seed, **settings)
        while prompt := table.view.prompt:
            heat, game = table.match.head.state, table.match.game
            throws = [(a, b)[: prompt.count] for a in range(1, 7) for b in range(1, 7)]
            after = [chances(game.apply(heat, prompt.answer(faces))[0]) for faces in throws]
            mean = sum(one.to_win["Mustang"] for one in after) / len(after)
            assert chances(heat, "throw").to_win["Mustang"] == pytest.approx(mean, abs=1e-12)
            table.type("roll")


@pytest.mark.slow
def test_more_cars_are_estimated_and_labelled_so():
    given = {"laps": 1, "lap_length": 10}
    finding = ODDS.before_play(given | {"players": 4})
    assert finding.data["estimate"]
    assert "estimated from" in finding.text
    assert finding.data["win"] == pytest.approx(simulated(3000, "late", 4, **given), abs=0.03)


def test_a_hint_for_three_cars_says_that_it_is_an_estimate(log):
    table = Seated(log, "Red", "Blue", "Gold", game=find_game("speed"))
    assert "These are estimates" in table.type("hint")
    assert sum(hinted(table).data["win"]) == pytest.approx(1)


def test_the_chances_of_a_roll_off(log):
    table = Seated(log, laps=1, lap_length=2, tie="roll-off")
    table.type("2 2", "2 2", "5")
    assert hinted(table).data["win"] == pytest.approx([4.5 / 6, 1.5 / 6])


def test_the_map_says_to_fire_near_the_finish_and_not_far_from_it():
    rows = [line.split() for line in ODDS.before_play({}).drawing if line[:3].strip().isdecimal()]
    assert rows[9][10] == "#"
    assert "#" not in rows[-1]
    assert not ODDS.before_play({"nitro": "never"}).drawing


def test_a_heat_too_long_for_a_hint_is_refused(log):
    assert "too long for odds" in Seated(log, laps=20, lap_length=1000).refused("hint")


def test_a_child_can_race_a_bot_that_fires_when_it_should(log):
    fired = 0
    for seed in range(8):
        table = Seated(log, "Mia", game=find_game("speed"), seed=seed, bots=1, laps=1)
        while table.view.prompt:
            assert table.view.prompt.who == "Mia"
            table.type("roll")
        for step in table.match.head.since(0):
            before = step.previous.state
            if before.waiting[0] == "Bot" and before.car("Bot").has_nitro_ready:
                fires, keeps = (chances(before, f).to_win["Bot"] for f in ("nitro", "throw"))
                assert (step.prompt is None) == (fires > keeps + 1e-12)
                fired += step.prompt is None
    assert fired


def test_undo_takes_the_bots_moves_along(log):
    table = Seated(log, "Mia", game=find_game("speed"), bots=1)
    table.type("1 2")
    assert table.view.moves > 1
    table.type("undo")
    assert table.facts("steps") == [0, 0]


def test_after_the_heat_the_hint_is_its_story(log):
    table = Seated(log)
    table.type(*THROWS[:14])
    swing = hinted(table)
    course, move = swing.data["chances"], swing.data["deciding_move"]
    assert (round(course[0], 6), course[-1], len(course)) == (0.501032, 1, 15)
    assert course[move] - course[move - 1] == max(course[n + 1] - course[n] for n in range(14))
    assert swing.text.startswith(f"Move {move} decided it")
    assert swing.charts[0].marks.index("^") == move

"""Odds over a long distance, against the table of every pair of positions."""

from itertools import islice

import pytest

from companion.catalogue import find_game
from companion.engine.errors import Illegal
from companion.games.speed.analysis import long_race, solver

ODDS = find_game("speed").odds()
NITROS = {"best": (1, 1), "never": (0, 0), "inner": (1, 0), "outer": (0, 1)}


def answer(steps, **given):
    return ODDS.before_play({"laps": 1, "lap_length": steps} | given).data


@pytest.mark.parametrize("order", ["leader", "fixed"])
@pytest.mark.parametrize(("tie", "finish"), [("first", "reach"), ("roll-off", "pass")])
def test_a_long_heat_has_the_value_of_the_whole_table(order, tie, finish):
    car = solver.Equipment(dice=2, nitros=1)
    duel = solver.Duel(car, car, False, order == "leader", 1.0 if tie == "first" else 0.5)
    rows, near = list(islice(solver.rows(duel, 401), 401)), long_race.NEAR
    for row in rows[near:]:
        assert not row.fires_first[..., near:].any()
        assert not row.fires_second[..., near:].any()
    for steps, nitro in zip((256, 257, 330, 400), NITROS, strict=True):
        goal = steps + (finish == "pass")
        inner, outer = NITROS[nitro]
        in_the_table = rows[goal - 1].values[solver.SOUND, inner, solver.SOUND, outer, goal - 1]
        found = answer(steps, nitro=nitro, order=order, tie=tie, finish=finish)["win"][0]
        assert found == pytest.approx(in_the_table, abs=1e-12)


@pytest.mark.parametrize(
    ("steps", "released"),
    [(500, 0.5000949849358921), (1000, 0.5000817162509557), (2000, 0.5000742404929157)],
)
def test_a_long_heat_has_the_value_that_the_release_gave(steps, released):
    assert answer(steps) == {"win": pytest.approx([released, 1 - released], abs=1e-12)}


def test_the_table_is_no_larger_for_a_longer_heat(monkeypatch):
    widths, rows = [], solver.rows

    def noting_the_width(duel, width):
        widths.append(width)
        return rows(duel, width)

    monkeypatch.setattr(solver, "rows", noting_the_width)
    answer(500)
    answer(100, laps=20)
    assert widths == [long_race.SOLVED_STEPS] * 2


def test_a_longer_heat_is_estimated_and_the_longest_is_refused():
    assert answer(2001)["estimate"]
    with pytest.raises(Illegal, match="5,001 steps are too many"):
        answer(5001)

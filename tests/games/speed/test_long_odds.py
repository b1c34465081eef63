"""Odds over a long distance, against the table of every pair of positions."""

import pytest

from companion.engine.errors import Illegal
from companion.games import find_game
from companion.games.speed.analysis import chances, long_race, solver
from companion.games.speed.analysis.solver import NITRO
from companion.games.speed.settings import SpeedSettings

ODDS = find_game("speed").odds()
CONDITIONS = {"best": (NITRO, NITRO), "never": (0, 0), "inner": (NITRO, 0), "outer": (0, NITRO)}


def answer(steps, **given):
    return ODDS.before_play({"laps": 1, "lap_length": steps} | given).data


@pytest.mark.parametrize("order", ["leader", "fixed"])
@pytest.mark.parametrize(("tie", "finish"), [("first", "reach"), ("roll-off", "pass")])
def test_a_long_heat_has_the_value_of_the_whole_table(order, tie, finish):
    settings = SpeedSettings(order=order, tie=tie)
    rows, near = list(chances.rows_for(settings, 401)), long_race.NEAR
    for row in rows[near:]:
        assert not row.fires_first[..., near:].any()
        assert not row.fires_second[..., near:].any()
    for steps, nitro in zip((256, 257, 330, 400), CONDITIONS, strict=True):
        goal = steps + (finish == "pass")
        in_the_table = rows[goal - 1].values[*CONDITIONS[nitro], goal - 1]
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

    def noting_the_width(width, **rules):
        widths.append(width)
        return rows(width, **rules)

    monkeypatch.setattr(solver, "rows", noting_the_width)
    answer(500)
    answer(100, laps=20)
    assert widths == [long_race.SOLVED_STEPS] * 2


def test_a_longer_heat_is_estimated_and_the_longest_is_refused():
    assert answer(2001)["estimate"]
    with pytest.raises(Illegal, match="5,001 steps are too many"):
        answer(5001)

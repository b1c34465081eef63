import pytest

from companion.engine.board import Chart, Goal
from companion.ui.terminal.drawing import charts

GOALS = (Goal(2, 100, "one"), Goal(5, 400, "four by 5"))


def drawn(chart, width):
    return [line.plain.rstrip() for line in charts.chart_lines([chart], width)]


def test_bars_stand_against_their_goals_with_their_marks_under_them(monkeypatch):
    monkeypatch.setattr(charts, "can_draw", lambda: True)
    assert drawn(Chart("Title", (0, 100, 250, 400), " S V", GOALS, "Caption"), 40) == [
        "",
        "Title",
        "          █  ┐",
        "        ▄ █  │",
        "        █ █  │",
        "   _ █┐ █ █ .│",
        "     S    V",
        "    one",
        "     four by 5",
        "  Caption",
    ]


@pytest.mark.parametrize("width", [20, 40, 80])
@pytest.mark.parametrize("count", [1, 24, 121])
def test_any_life_fits_any_width_in_ascii(monkeypatch, count, width):
    monkeypatch.setattr(charts, "can_draw", lambda: False)
    goals = (
        Goal(1, 100, "100 by 1"),
        Goal(60, 50_000, "50K by 60"),
        Goal(121, 10**5, "100K by 60"),
    )
    lines = drawn(Chart("Title", tuple(range(count)), "A" * count, goals, ""), width)
    assert max(map(len, lines)) <= width
    assert "".join(lines).isascii()
    assert "".join(lines).count("+") == len(goals)

import pytest

from companion.ui.cli.output.figure_table import table_lines

HEADINGS = ["won", "milestones=1000:10,5000:18,10000:24", "mean (95% interval)"]
FIGURES = ["1,234", "50.2% (48.0-52.4%)", "1,234.5 (1,200.1-1,260.9)"]


def plain(headings, rows, width):
    return [line.plain.rstrip() for line in table_lines(headings, rows, width)]


def test_names_stand_left_and_figures_right():
    assert plain(["won", "lost"], [["Ann", "1,000", "2"], ["赤", "3", "4"]], 80) == [
        "       won  lost",
        "Ann  1,000     2",
        "赤       3     4",
    ]


@pytest.mark.parametrize("width", [40, 41, 60, 80, 120])
def test_no_figure_is_cut_and_no_line_is_too_wide(width):
    lines = plain(HEADINGS, [["Wolfgang Amadeus Mozart the Younger", *FIGURES]], width)
    assert max(map(len, lines)) <= width
    assert all(any(figure in line for line in lines) for figure in FIGURES)
    assert any("Younger" in line for line in lines)


def test_names_and_headings_are_not_markup():
    assert plain(["[b]:cat:"], [["[/red]\x1b", "1"]], 80) == [
        "            [b]:cat:",
        "[/red]\\x1b         1",
    ]

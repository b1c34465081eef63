"""A game's board as lines of text."""

import pytest

from companion.engine.board import Badge, Board, Row, Track
from companion.ui.terminal.drawing.board import board_lines
from tests.support.space_race import flight


def drawn(board, width):
    return [line.plain.rstrip() for line in board_lines(board, width)]


@pytest.mark.parametrize("names", [("Red", "Blue"), ("Wedge Antilles", "Tom")])
def test_a_row_wraps_between_badges_at_every_width(log, names):
    board = flight(log, *names, laps=2).view.board
    for width in range(34, 100):
        lines = drawn(board, width)
        assert max(map(len, lines)) <= width
        for badge in (badge for row in board.rows for badge in row.badges):
            assert sum(badge.text in line for line in lines) == len(names), (width, lines)


def test_a_track_has_its_players_colour_whatever_the_seat():
    rows = (Row("Mia", {}, track=Track(9, 3)), Row("Castle", {}, track=Track(9, 3), player="Tom"))
    lines = board_lines(Board(rows), 60, {"Tom": "red", "Mia": "blue"})
    colours = [[span.style for span in line.spans if "#" in span.style] for line in lines]
    assert colours == [["#0087ff"], ["#ff0000"]]


def test_badges_under_a_track_wrap_between_badges_too():
    row = Row("Mia", {}, badges=(Badge("lap 1 of 2"), Badge("nitro ready")), track=Track(9, 0))
    assert drawn(Board((row,)), 20)[1:] == ["  lap 1 of 2", "  nitro ready"]


def test_a_badge_that_is_longer_than_a_line_is_broken_between_words():
    row = Row("Red", {}, badges=(Badge("2 hull"), Badge("stress, strain, lock on Blue")))
    assert drawn(Board((row,)), 20) == [
        "1 Red  2 hull",
        "  stress, strain,",
        "  lock on Blue",
    ]

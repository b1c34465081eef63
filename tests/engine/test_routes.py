"""The line that a track follows in a picture."""

from math import pi

import pytest

from companion.engine.routes import Route, rounded

SQUARE = Route([(0, 0), (100, 0), (100, 100), (0, 100), (0, 0)])


def test_a_closed_route_is_gone_round_again_and_backwards():
    assert SQUARE.pose(150)[:3] == SQUARE.pose(550)[:3] == (100, 50, 90)
    assert SQUARE.pose(-10)[:2] == (0, 10)


def test_an_open_route_stops_at_its_ends():
    line = Route([(0, 0), (100, 0)])
    assert [line.pose(distance).x for distance in (-5, 40, 500)] == [0, 40, 100]


def test_a_side_is_to_the_right_of_somebody_who_follows_the_route():
    assert [SQUARE.pose(distance, 10)[:2] for distance in (50, 150)] == [(50, 10), (90, 50)]


def test_a_right_angle_is_rounded_to_a_quarter_circle():
    bend = rounded([(0, 0), (100, 0), (100, 100)], 40)
    assert bend.length == pytest.approx(60 + 40 * pi / 2 + 60, abs=0.1)


def test_the_nearest_of_some_distances_is_found():
    assert SQUARE.nearest((120, 45), [0, 100, 150, 200]) == 2

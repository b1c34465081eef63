"""A season's table."""

from random import Random

import pytest

from companion.engine.errors import Unreadable
from companion.tournament.seasons import SeasonRules, read_points, season_standings


def table(nights, **rules):
    """Each night is its racers' letters in finishing order."""
    places = [{name: place for place, name in enumerate(night, 1)} for night in nights.split()]
    rows = season_standings(SeasonRules(**rules), places)
    return [(row.name, row.place, row.points, row.decided_by) for row in rows]


def test_a_tie_goes_to_the_better_places_and_then_to_the_latest_night():
    assert table("ABC CBA", points=(3, 2, 1)) == [
        ("C", 1, 4, "latest night"),
        ("A", 2, 4, "latest night"),
        ("B", 3, 4, "better places"),
    ]


def test_a_shared_place_gives_both_its_points_and_may_stay_shared():
    rows = season_standings(SeasonRules(), [{"A": 1, "B": 2, "c": 2, "D": None}, {"C": None}])
    assert [(row.name, row.place, row.points, row.decided_by) for row in rows] == [
        ("A", 1, 10, ""),
        ("B", 2, 6, "shared"),
        ("c", 2, 6, "shared"),
        ("D", 4, 0, ""),
    ]


def test_the_points_are_the_sum_of_the_best_nights():
    for seed in range(100):
        rng = Random(seed)
        nights = ["".join(rng.sample("ABCDEFG", rng.randint(2, 7))) for _ in range(5)]
        best = rng.choice([None, 1, 3, 9])
        rows = table(" ".join(nights), best=best)
        for name, _, points, _ in rows:
            earned = [(10, 6, 3, 1, 0, 0, 0)[own.index(name)] for own in nights if name in own]
            assert points == sum(sorted(earned, reverse=True)[:best])
        assert [row[2] for row in rows] == sorted((row[2] for row in rows), reverse=True)


@pytest.mark.parametrize("text", ["10,6,3,1", "10, 6, 3, 1,", "10 6 3 1", "10-6-3-1", "10;6;3;1"])
def test_points_are_read_however_they_are_separated(text):
    assert read_points(text) == (10, 6, 3, 1)


@pytest.mark.parametrize("text", ["", "ten", "1,3,6", "-3", "2.5,1", "0,0", "10,6,-3"])
def test_other_points_are_refused(text):
    with pytest.raises(Unreadable):
        read_points(text)

"""The limits on a tournament's heats."""

import pytest

from companion.app.tournaments import actions
from companion.app.tournaments.drafts import Draft, draft_tournament
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.engine.errors import Illegal
from companion.engine.odds import seat_names
from companion.tournament.changes import Entered, Heat, Planned, Racer, TournamentRules
from companion.tournament.scheduling import rotation
from tests.support.app import SPRINT


def racers(count, word="Racer"):
    return tuple(map(Racer, seat_names(word, count)))


def rules(form, **more):
    return TournamentRules("Cup", "speed", SPRINT, form, 2, **more)


@pytest.mark.parametrize(
    ("wanted", "count", "heats"),
    [
        (rules("round-robin"), 201, "20,100"),
        (rules("round-robin"), 447, "99,681"),
        (rules("lanes", runs=5), 5000, "25,000"),
    ],
)
def test_too_many_heats_are_refused_before_any_is_planned(wanted, count, heats, monkeypatch):
    monkeypatch.delattr(rotation, "round_robin")
    monkeypatch.delattr(rotation, "every_lane")
    with pytest.raises(Illegal, match=f"makes {heats} heats, and the limit is 20,000"):
        draft_tournament(wanted, racers(count))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "count", "heats"),
    [
        ("round-robin", 200, 19_900),
        ("lanes", 5000, 5000),
        ("single", 5000, 4999),
        ("double", 5000, 9999),
        ("swiss", 5000, 2500),
    ],
)
def test_the_largest_field_of_each_format_starts(form, count, heats):
    assert len(draft_tournament(rules(form), racers(count)).preview().heats) == heats


@pytest.mark.slow
def test_a_larger_tournament_that_is_in_a_log_goes_on_and_takes_latecomers(log):
    heats = tuple(Heat(n, lanes) for n, lanes in enumerate(rotation.round_robin(210), 1))
    saved = Draft(rules("round-robin"), [Entered(racers(210)), Planned(heats)], [])
    Tournaments(log).create(saved)
    cup = Tournaments(log).find()
    first = cup.state.lineups[1]
    change_tournament(cup, actions.RecordHeat(first, actions.finishing_order(first, first.racers)))
    change_tournament(cup, actions.AddRacers(racers(1, "Latecomer")))
    assert cup.state.heats_left == 211 * 210 // 2 - 1
    with pytest.raises(Illegal, match="the limit is 100,000"):
        change_tournament(cup, actions.AddRacers(racers(237, "Guest")))

from collections import Counter

import pytest

from companion.engine.errors import Illegal
from companion.engine.racing import RaceLength
from companion.tournament import decisions, party
from companion.tournament.achievements import achievements
from companion.tournament.changes import TournamentRules
from companion.tournament.standings import standings
from companion.tournament.wording import touches
from tests.support.tournaments import Event


def table(event):
    return [(row.racer, row.place, row.decided_by) for row in standings(event.state)]


def round_robin(racers, wins, **rules):
    event = Event("round-robin", racers, **rules)
    for winner, loser in wins.split():
        event.beats(int(winner), int(loser))
    return event


def test_head_to_head_breaks_a_tie_and_is_named():
    event = round_robin(4, "10 02 03 12 31 23")
    assert table(event) == [
        (1, 1, "head-to-head"),
        (0, 2, "head-to-head"),
        (2, 3, "head-to-head"),
        (3, 4, "head-to-head"),
    ]


def test_a_tie_that_remains_is_shared_or_raced_off():
    event = round_robin(4, "01 12 20 03 13 23")
    assert table(event) == [(0, 1, "shared"), (1, 1, "shared"), (2, 1, "shared"), (3, 4, "")]
    event.decide(decisions.set_final(event.state, 1, cut_short=False)).play_out(sorted)
    assert table(event) == [(0, 1, "final"), (1, 2, "final"), (2, 3, "final"), (3, 4, "")]


def test_opponents_points_come_last():
    event = Event("swiss", 4).beats(0, 2).beats(1, 3).beats(0, 1)
    assert table(event)[2:] == [(2, 3, "opponents' points"), (3, 4, "opponents' points")]


def test_short_heats_and_shared_places_score_on_one_scale():
    event = Event("swiss", 7, 4, races=1)
    full, short = event.state.queue()
    event.decide(decisions.record(event.state, full, (full.racers[:1], full.racers[1:])))
    event.decide(event.finish(short, short.racers))
    points = {row.racer: row.points for row in standings(event.state)}
    assert [points[racer] for racer in full.racers + short.racers] == [3, 1, 1, 1, 3, 1.5, 0]


def test_one_who_has_left_is_not_picked_for_the_final():
    event = round_robin(4, "01 02 03 12 13 23", final=2)
    event.decide(decisions.withdraw(event.state, 0))
    assert [one.racers for one in event.state.queue()] == [(1, 2)]
    assert table(event)[-1] == (0, None, "withdrawn")


def test_a_correction_sets_later_results_aside_and_taking_it_back_restores_them():
    event = Event("single", 4).play_out(sorted)
    played = event.state
    event.beats(3, 0)
    (touch,) = touches(played, event.state, 1)
    assert touch.text == "Heat 3, R0 v R1, becomes R3 v R1. Its result is set aside."
    assert event.state.heats_left == 1
    assert standings(event.beats(0, 3).state) == standings(played)


def test_a_rerun_keeps_the_final_if_the_same_racers_reach_it():
    event = round_robin(3, "01 02 12", final=2).play_out(lambda racers: racers[::-1])
    event.decide(decisions.void(event.state, event.state.lineups[1]))
    assert event.state.heats_left == 1
    assert table(event.play_out(sorted))[0] == (1, 1, "final")
    assert len(event.run) == 5


def test_a_knockout_takes_no_tie_at_the_cut():
    event = Event("single", 8, 4)
    heat = event.state.queue()[0]
    with pytest.raises(Illegal, match="name the first 2"):
        decisions.record(event.state, heat, (heat.racers[:1], heat.racers[1:]))
    decisions.record(event.state, heat, (heat.racers[:2], heat.racers[2:]))


def test_a_skipped_heat_comes_last_and_is_never_forgotten():
    event = Event("round-robin", 4)
    event.decide(decisions.postpone(event.state.lineups[1]))
    assert [one.heat.number for one in event.play(5).state.queue()] == [1]


def test_a_hand_picked_final_ends_the_other_heats():
    event = Event("lanes", 6).play(2)
    event.decide(decisions.pick_final(event.state, [5, 4])).play_out(lambda racers: racers)
    assert (len(event.run), table(event)[0]) == (3, (5, 1, "final"))


@pytest.mark.parametrize(("racers", "minutes"), [(12, 60), (12, 30), (3, 20), (30, 120), (7, 45)])
def test_a_party_fits_its_time(racers, minutes):
    wish = TournamentRules("Party", "speed", {}, "lanes", 2, minutes=minutes)
    rules = party.propose(wish, racers, RaceLength("laps", "lap"), lambda laps: 80 * laps)
    event = Event(rules.format, racers, races=rules.races, final=rules.final)
    seconds = party.seconds_left(event.state, 80 * rules.settings["laps"])
    assert minutes / 2 < seconds / 60 <= minutes
    assert len(set(event.play_out().state.races().values())) == 1


def test_the_estimate_follows_the_real_pace():
    event = Event("round-robin", 8)
    for _ in range(9):
        event.play(1)  # A minute apart.
    assert party.seconds_left(event.state, 105) == pytest.approx(19 * (150 + 8 * 60) / 9)


def test_every_racer_gets_a_true_achievement():
    event = round_robin(5, "01 02 03 40 12 13 14 23 24 34", final=2).play_out(sorted)
    totals = {3: Counter(steps=90), 2: Counter(steps=10)}
    assert achievements(event.state, totals, {"steps": "Drove {}."}) == {
        0: "Is the champion!",
        1: "Came 2nd of them all.",
        2: "Came 3rd of them all.",
        3: "Drove 90. Nobody did more.",
        4: "Beat the champion, R0, in a race.",
    }


def test_a_second_drop_out_reverses_no_walkover():
    event = Event("double", 4).beats(3, 0)
    event.decide(decisions.withdraw(event.state, 1)).beats(3, 2)
    before = event.results()
    assert event.decide(decisions.withdraw(event.state, 2)).results() == before


def test_going_home_costs_the_champion_nothing():
    with pytest.raises(Illegal, match="keeps the place"):
        decisions.withdraw(Event("single", 4).play_out(sorted).state, 0)


def test_a_heat_whose_racers_have_left_is_not_rerun():
    event = Event("lanes", 6).play(1)
    event.decide(decisions.withdraw(event.state, event.run[0][1]))
    with pytest.raises(Illegal, match="has lost its racers"):
        decisions.void(event.state, event.state.lineups[1])


def test_those_who_are_put_off_stay_so_when_the_heats_are_redrawn():
    event = Event("lanes", 8)
    absent = event.state.lineups[1].racers
    event.decide(decisions.postpone(event.state.lineups[1])).add(1)
    assert not set(absent) & set(event.state.queue()[0].racers)


def test_a_picked_finalist_can_come_back():
    event = Event("lanes", 4)
    event.decide(decisions.pick_final(event.state, [0, 1]))
    event.decide(decisions.withdraw(event.state, 1))
    event.decide(decisions.enter(event.state, [event.state.racers[1]])[0])
    assert event.state.queue()[0].racers == (0, 1)

from collections import Counter

import pytest

from companion.engine.errors import Illegal
from companion.engine.racing import RaceLength
from companion.tournament import decisions, party
from companion.tournament.achievements import achievements
from companion.tournament.changes import TournamentRules
from companion.tournament.consequences import affected_heats
from companion.tournament.standings import standings
from companion.tournament.wording import fairness
from tests.support.tournaments import Cup


def table(cup):
    return [(row.racer, row.place, row.decided_by) for row in standings(cup.state)]


def round_robin(racers, wins, **rules):
    cup = Cup("round-robin", racers, **rules)
    for winner, loser in wins.split():
        cup.beats(int(winner), int(loser))
    return cup


def test_head_to_head_breaks_a_tie_and_is_named():
    cup = round_robin(4, "10 02 03 12 31 23")
    assert table(cup) == [
        (1, 1, "head-to-head"),
        (0, 2, "head-to-head"),
        (2, 3, "head-to-head"),
        (3, 4, "head-to-head"),
    ]


def test_a_tie_that_remains_is_shared_or_raced_off():
    cup = round_robin(4, "01 12 20 03 13 23")
    assert table(cup) == [(0, 1, "shared"), (1, 1, "shared"), (2, 1, "shared"), (3, 4, "")]
    cup.decide(decisions.set_final(cup.state, 1, cut_short=False)).play_out(sorted)
    assert table(cup) == [(0, 1, "final"), (1, 2, "final"), (2, 3, "final"), (3, 4, "")]


def test_opponents_points_come_last():
    cup = Cup("swiss", 4).beats(0, 2).beats(1, 3).beats(0, 1)
    assert table(cup)[2:] == [(2, 3, "opponents' points"), (3, 4, "opponents' points")]


def test_short_heats_and_shared_places_score_on_one_scale():
    cup = Cup("swiss", 7, 4, races=1)
    full, short = cup.state.queue()
    cup.decide(decisions.record(cup.state, full, (full.racers[:1], full.racers[1:])))
    cup.decide(cup.finish(short, short.racers))
    points = {row.racer: row.points for row in standings(cup.state)}
    assert [points[racer] for racer in full.racers + short.racers] == [3, 1, 1, 1, 3, 1.5, 0]


def test_one_who_has_left_is_not_picked_for_the_final():
    cup = round_robin(4, "01 02 03 12 13 23", final=2)
    cup.decide(decisions.withdraw(cup.state, 0))
    assert [one.racers for one in cup.state.queue()] == [(1, 2)]
    assert table(cup)[-1] == (0, None, "withdrawn")


def test_a_correction_sets_later_results_aside_and_taking_it_back_restores_them():
    cup = Cup("single", 4).play_out(sorted)
    played = cup.state
    cup.beats(3, 0)
    (touch,) = affected_heats(played, cup.state, 1)
    assert touch.text == "Heat 3, R0 v R1, becomes R3 v R1. Its result is set aside."
    assert cup.state.heats_left == 1
    assert standings(cup.beats(0, 3).state) == standings(played)


def test_a_rerun_keeps_the_final_if_the_same_racers_reach_it():
    cup = round_robin(3, "01 02 12", final=2).play_out(lambda racers: racers[::-1])
    cup.decide(decisions.void(cup.state, cup.state.lineups[1]))
    assert cup.state.heats_left == 1
    assert table(cup.play_out(sorted))[0] == (1, 1, "final")
    assert len(cup.run) == 5


@pytest.mark.parametrize(
    ("form", "racers", "lanes", "text"),
    [
        (
            "lanes",
            24,
            4,
            "Everybody races 4 times and never meets the same rival twice. "
            "Everybody gets each lane once. Nobody has two races in a row.",
        ),
        (
            "round-robin",
            4,
            2,
            "Everybody races 3 times and meets every rival once. "
            "A racer may have 1 more race in one lane than in another. "
            "Somebody has two races in a row on 2 occasions.",
        ),
        ("single", 4, 2, ""),
    ],
)
def test_fairness_is_told_in_plain_words(form, racers, lanes, text):
    assert fairness(Cup(form, racers, lanes).state) == text


def test_a_knockout_takes_no_tie_at_the_cut():
    cup = Cup("single", 8, 4)
    heat = cup.state.queue()[0]
    with pytest.raises(Illegal, match="name the first 2"):
        decisions.record(cup.state, heat, (heat.racers[:1], heat.racers[1:]))
    decisions.record(cup.state, heat, (heat.racers[:2], heat.racers[2:]))


def test_a_skipped_heat_comes_last_and_is_never_forgotten():
    cup = Cup("round-robin", 4)
    cup.decide(decisions.postpone(cup.state.lineups[1]))
    assert [one.heat.number for one in cup.play(5).state.queue()] == [1]


def test_a_hand_picked_final_ends_the_other_heats():
    cup = Cup("lanes", 6).play(2)
    cup.decide(decisions.pick_final(cup.state, [5, 4])).play_out(lambda racers: racers)
    assert (len(cup.run), table(cup)[0]) == (3, (5, 1, "final"))


@pytest.mark.parametrize(("racers", "minutes"), [(12, 60), (12, 30), (3, 20), (30, 120), (7, 45)])
def test_a_party_fits_its_time(racers, minutes):
    wanted = TournamentRules("Party", "speed", {}, "lanes", 2, minutes=minutes)
    rules = party.propose(wanted, racers, RaceLength("laps", "lap"), lambda laps: 80 * laps)
    cup = Cup(rules.format, racers, races=rules.races, final=rules.final)
    seconds = party.seconds_left(cup.state, 80 * rules.settings["laps"])
    assert minutes / 2 < seconds / 60 <= minutes
    assert len(set(cup.play_out().state.races().values())) == 1


def test_the_estimate_follows_the_real_pace():
    cup = Cup("round-robin", 8)
    for _ in range(9):
        cup.play(1)  # A minute apart.
    assert party.seconds_left(cup.state, 105) == pytest.approx(19 * (150 + 8 * 60) / 9)


def test_every_racer_gets_a_true_achievement():
    cup = round_robin(5, "01 02 03 40 12 13 14 23 24 34", final=2).play_out(sorted)
    totals = {3: Counter(steps=90), 2: Counter(steps=10)}
    assert achievements(cup.state, totals, {"steps": "Drove {}."}) == {
        0: "Is the champion!",
        1: "Came 2nd of them all.",
        2: "Came 3rd of them all.",
        3: "Drove 90. Nobody did more.",
        4: "Beat the champion, R0, in a race.",
    }


def test_a_second_drop_out_reverses_no_walkover():
    cup = Cup("double", 4).beats(3, 0)
    cup.decide(decisions.withdraw(cup.state, 1)).beats(3, 2)
    before = cup.results()
    assert cup.decide(decisions.withdraw(cup.state, 2)).results() == before


def test_going_home_costs_the_champion_nothing():
    with pytest.raises(Illegal, match="keeps the place"):
        decisions.withdraw(Cup("single", 4).play_out(sorted).state, 0)


def test_a_heat_whose_racers_have_left_is_not_rerun():
    cup = Cup("lanes", 6).play(1)
    cup.decide(decisions.withdraw(cup.state, cup.run[0][1]))
    with pytest.raises(Illegal, match="too few racers left"):
        decisions.void(cup.state, cup.state.lineups[1])


def test_those_who_are_put_off_stay_so_when_the_heats_are_redrawn():
    cup = Cup("lanes", 8)
    absent = cup.state.lineups[1].racers
    cup.decide(decisions.postpone(cup.state.lineups[1])).add(1)
    assert not set(absent) & set(cup.state.queue()[0].racers)


def test_a_picked_finalist_can_come_back():
    cup = Cup("lanes", 4)
    cup.decide(decisions.pick_final(cup.state, [0, 1]))
    cup.decide(decisions.withdraw(cup.state, 1))
    cup.decide(decisions.enter(cup.state, [cup.state.racers[1]])[0])
    assert cup.state.queue()[0].racers == (0, 1)

"""Results that a child accepts: race-offs, third place, series, groups, and counts that agree."""

import re
from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from companion.engine.errors import Illegal
from companion.tournament import decisions
from companion.tournament.achievements import achievements
from companion.tournament.changes import Planned
from companion.tournament.consequences import overturned
from companion.tournament.ranking import Ranking, drawn_into
from companion.tournament.scheduling.planner import replan
from companion.tournament.scheduling.quality import meetings
from companion.tournament.scheduling.race_offs import race_off_on_offer
from companion.tournament.standings import standings
from companion.tournament.wording import remark, summary
from tests.support.tournaments import Cup

PARTY = {"ties": "race if level", "third_place": True}


def ring_of_three(racers=3, **rules):
    cup = Cup("round-robin", racers, **rules).beats(0, 1).beats(1, 2).beats(2, 0)
    for winner, loser in product(range(3), range(3, racers)):
        cup.beats(winner, loser)
    return cup


def play_main_heats(cup):
    while any(one.is_open for one in cup.state.stage(final=False)):
        cup.play(1)
    return cup


@pytest.mark.parametrize(("lanes", "final"), [(2, 4), (2, 2), (2, 0), (3, 4), (4, 4)])
def test_a_party_races_off_every_tie_for_the_final_or_a_medal(lanes, final):
    raced_off = 0
    for seed, racers in product(range(12), (5, 8, 12)):
        cup = play_main_heats(Cup("lanes", racers, lanes, seed=seed, races=3, final=final, **PARTY))
        points = Ranking(cup.state).scores.points
        state = cup.play_out().state
        finalists, table = drawn_into(state.stage(final=True)), standings(state)
        assert len(finalists) == final
        assert [row.place for row in table[:4]] == [1, 2, 3, 4]
        assert {row.decided_by for row in table} <= {"", "final", "race-off", "shared"}
        for racer, other in product(finalists, set(range(racers)) - finalists):
            assert points[racer] >= points[other]
            if points[racer] == points[other]:
                assert {racer, other} <= {*state.race_offs[0].racers}
        for race_off in state.race_offs:
            raced = {racer for n in race_off.heats for racer in state.lineups[n].racers}
            assert raced == set(race_off.racers)
            raced_off += 1
    assert raced_off > 5


def test_a_race_off_stands_when_its_loser_goes_home():
    cup = ring_of_three(4, final=2, **PARTY).play(1, sorted).play(1, sorted)
    finalists, results = cup.state.queue()[0].racers, cup.results()
    (loser,) = {0, 1, 2} - set(finalists)
    assert cup.drop(loser).results() == results
    assert cup.state.queue()[0].racers == finalists


def test_a_race_off_goes_when_a_correction_ends_the_tie():
    cup = ring_of_three(**PARTY).play(1)
    assert (cup.beats(0, 2).state.race_offs, cup.places()) == ((), [1, 2, 3])


def test_a_race_off_takes_no_tie():
    cup = ring_of_three(**PARTY)
    heat = cup.state.queue()[0]
    assert remark(cup.state, heat) == "race-off for a medal"
    with pytest.raises(Illegal, match="race-off: name the winner"):
        decisions.record(cup.state, heat, (heat.racers,))


def test_elsewhere_a_shared_place_is_raced_off_on_request():
    cup = ring_of_three(4)
    assert (cup.places(), race_off_on_offer(cup.state)) == (
        [1, 1, 1, 4],
        ("race if shared", [(0, 1, 2)]),
    )
    cup.decide(decisions.race_off(cup.state)).play_out(sorted)
    assert cup.places() == [1, 2, 3, 4]
    with pytest.raises(Illegal, match="if there is one"):
        decisions.race_off(cup.state)


def test_racing_off_a_title_that_a_tie_break_gave_needs_a_yes():
    cup = Cup("round-robin", 4)
    for winner, loser in ["10", "02", "03", "12", "31", "23"]:
        cup.beats(int(winner), int(loser))
    before = cup.state
    (warning,) = overturned(before, cup.decide(decisions.race_off(before)).state)
    assert (warning.always_needs_yes, "R1 is the champion" in warning.text) == (True, True)


@pytest.mark.parametrize("lanes", [2, 3, 4])
def test_a_knockout_with_a_race_for_third_place_shares_no_medal(lanes):
    for racers in range(4, 20):
        cup = Cup("single", racers, lanes, third_place=True).play_out()
        assert sorted(cup.places())[:4] == [1, 2, 3, 4]
        assert cup.state.stage(final=False)[-1].order[0] == cup.places().index(1)
        assert lanes > 2 or len(cup.run) == racers
    assert sorted(Cup("single", 4).play_out().places()) == [1, 2, 3, 3]


def test_picking_a_final_after_the_end_says_who_would_lose_the_title():
    cup = Cup("single", 4).play_out(sorted)
    before = cup.state
    (warning,) = overturned(before, cup.decide(decisions.pick_final(before, [2, 3])).state)
    assert warning.text == "R0 is the champion. That title would go to R2 or R3."
    assert warning.always_needs_yes


@pytest.mark.parametrize(("version", "places"), [(2, [1, 1, 1, None]), (1, [1, 2, 3, None])])
def test_a_round_robin_leaves_out_who_went_home_early_unless_it_began_before_that_rule(
    version, places
):
    cup = Cup("round-robin", 4, version=version).beats(0, 3).drop(3)
    assert cup.beats(0, 1).beats(1, 2).beats(2, 0).places() == places


def test_results_count_from_half_the_heats_on_and_when_the_racer_is_back():
    assert standings(Cup("round-robin", 5).beats(0, 4).beats(1, 4).drop(4).state)[0].points == 1
    cup = Cup("round-robin", 4).beats(0, 3).drop(3)
    assert standings(cup.state)[0].points == 0
    assert (
        standings(cup.decide(decisions.enter(cup.state, [cup.state.racers[3]])[0]).state)[0].points
        == 1
    )


@pytest.mark.parametrize(("racers", "rounds"), [(6, 4), (6, 5), (5, 5), (7, 6), (8, 6), (10, 8)])
def test_swiss_looks_ahead_and_has_no_rematch(racers, rounds):
    for seed in range(200 if (racers, rounds) == (6, 4) else 25):
        cup = Cup("swiss", racers, seed=seed, races=rounds).play_out()
        assert max(meetings(cup.run).values()) == 1
        assert max(Counter(filter(None, cup.state.byes.values())).values(), default=1) == 1


def test_no_achievement_counts_a_race_that_the_table_leaves_out():
    checked = 0
    for seed in range(60):
        cup = Cup("lanes", 9, seed=seed, races=3, final=2, **PARTY).play_out()
        wins = {row.racer: row.wins for row in standings(cup.state)}
        for racer, text in achievements(cup.state, {}, {}).items():
            if won := re.match(r"Won (\d+) races?( in a row)?", text):
                assert int(won[1]) <= wins[racer] if won[2] else int(won[1]) == wins[racer]
                checked += 1
    assert checked > 30


def test_the_summary_counts_all_who_reach_the_final():
    assert "a final for 3" in summary(ring_of_three(4, final=2).state)


def test_a_series_stops_when_it_is_decided():
    cup = Cup("single", 2, best_of=3)
    assert [one.racers for one in cup.state.lineups.values()] == [(0, 1), (1, 0), (0, 1)]
    assert remark(cup.state, cup.state.lineups[3]) == "race 3 of 3, if needed"
    assert remark(cup.play(1, sorted).state, cup.state.queue()[0]) == "race 2 of 3, R0 1, R1 0"
    assert (len(cup.play_out(sorted).run), cup.places()) == (2, [1, 2])
    cup.decide(cup.finish(cup.state.lineups[1], (1, 0)))
    assert cup.play(1, lambda racers: (1, 0)).places() == [2, 1]


@pytest.mark.parametrize(("form", "best_of"), [("single", 3), ("single", 5), ("double", 3)])
def test_every_pairing_of_a_knockout_is_a_series(form, best_of):
    for racers in range(2, 12):
        cup = Cup(form, racers, best_of=best_of).play(1)
        with suppress(Illegal):
            cup.add(1)
        state, lost = cup.play_out().state, Counter()
        for last in (one for one in state.lineups.values() if one.heat.ends_series and one.order):
            runs = [state.lineups[n].run for n in (*last.heat.earlier, last.heat.number)]
            winners = [run.places[0][0] for run in runs if run]
            assert winners[-1] == last.order[0]
            assert winners.count(last.order[0]) == best_of // 2 + 1
            lost[last.order[1]] += 1
        champion, *others = standings(state)
        assert (champion.place, others[0].place) == (1, 2)
        assert {lost[row.racer] for row in others} == {2 if form == "double" else 1}


@pytest.mark.parametrize("form", ["lanes", "round-robin", "single", "double", "swiss"])
def test_each_group_races_alone_and_the_best_meet_in_the_final(form):
    for racers in range(5, 16):
        cup = Cup(form, racers, groups="ABC", by_group=True, final=3, **PARTY).play(2)
        with suppress(Illegal):
            cup.add(1)
        state = cup.play_out().state
        for heat in state.stage(final=False):
            assert {state.racers[racer].group for racer in heat.racers} == {heat.heat.group}
        best = [row.racer for row in standings(state) if row.group_place == 1]
        assert sorted(state.racers[racer].group for racer in best) == list("ABC")
        assert set(best) == drawn_into(state.stage(final=True))
        assert [row.place for row in standings(state)[:3]] == [1, 2, 3]


def test_groups_take_turns():
    heats = Cup("lanes", 12, groups="AB", by_group=True, final=2).state.heats
    assert "".join(heat.group for heat in heats.values()) == "AB" * 6
    assert list(heats) == list(range(1, 13))


def test_groups_that_race_together_have_their_own_places():
    cup = Cup("round-robin", 5, groups="AB").play_out(sorted)
    assert [row.group_place for row in standings(cup.state)] == [1, 1, 2, 2, 3]


@pytest.mark.parametrize("form", ["lanes", "round-robin", "single", "double", "swiss"])
def test_any_evening_comes_to_an_end_and_needs_no_second_planning(form):
    for seed in range(60):
        rng = Random(seed)
        lanes = 2 if form in ("round-robin", "double") else rng.choice([2, 2, 3, 4])
        rules = {
            "final": rng.choice([0, 2, 4]),
            "ties": rng.choice(["share", "race if shared", "race if level"]),
            "third_place": rng.random() < 0.5,
            "best_of": rng.choice([1, 3]) if lanes == 2 else 1,
            "by_group": rng.random() < 0.3,
        }
        cup = Cup(form, rng.randint(3, 10), lanes, groups="AB", seed=seed, **rules)
        for _ in range(25):
            state, choice = cup.state, rng.random()
            heat = rng.choice(list(state.lineups.values()) or [None])
            with suppress(Illegal):
                if choice < 0.06:
                    cup.drop(rng.choice(state.active or [0]))
                elif choice < 0.12:
                    cup.add(1)
                elif choice < 0.15 and state.withdrawn:
                    cup.decide(decisions.enter(state, [state.racers[min(state.withdrawn)]])[0])
                elif choice < 0.22 and heat:
                    cup.decide(decisions.void(state, heat))
                elif choice < 0.3 and heat and heat.run:
                    cup.decide(cup.finish(heat, rng.sample(heat.racers, len(heat.racers))))
                elif choice < 0.32:
                    cup.decide(decisions.set_final(state, 2, cut_short=True))
                elif choice < 0.33:
                    cup.decide(decisions.pick_final(state, state.active[:2]))
                else:
                    cup.play(1)
            assert replan(cup.state, []) == [], seed
            assert cup.state.lineups == cup.state.after([Planned(())]).lineups, seed
            assert bool(cup.state.queue()) == bool(cup.state.heats_left), seed
            assert all(remark(cup.state, one) is not None for one in cup.state.lineups.values())
        table = standings(cup.play_out().state)
        assert sorted(row.racer for row in table) == list(range(len(cup.state.racers)))

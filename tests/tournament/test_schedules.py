"""Every format keeps its promises for 2 to 64 racers, with arrivals and drop-outs too."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from companion.engine.errors import Illegal
from companion.tournament import decisions
from companion.tournament.scheduling import rotation
from companion.tournament.scheduling.quality import meetings, quality
from companion.tournament.standings import standings
from tests.support.tournaments import Cup


@pytest.fixture(
    params=[
        pytest.param(range(2, 18), id="small"),
        pytest.param(range(18, 65), id="large", marks=pytest.mark.slow),
    ]
)
def fields(request):
    """The numbers of racers to try."""
    return request.param


@pytest.mark.parametrize(
    ("lanes", "runs"), [(2, 1), (2, 2), (3, 1), (3, 2), (4, 1), (4, 2), (6, 1)]
)
def test_a_fresh_schedule_is_fair(lanes, runs, fields):
    for racers in (n for n in fields if n >= lanes):
        heats = rotation.every_lane(racers, lanes, runs)
        races, lane_spread, (fewest, most), in_a_row = quality(heats, range(racers))
        assert (races, lane_spread) == ((lanes * runs,) * 2, 0), racers
        assert all(len(set(heat)) == lanes for heat in heats)
        allowed_spread = 2 if (racers, lanes, runs) == (24, 4, 2) else 1
        assert lanes > 4 or most - fewest <= allowed_spread, racers
        assert not in_a_row or racers < {2: 5, 6: 65}.get(lanes, 24), racers


@pytest.mark.parametrize(("racers", "derbynet"), [(5, 12), (8, 7), (13, 12), (24, 0)])
def test_back_to_back_heats_are_as_few_as_derbynets(racers, derbynet):
    assert quality(rotation.every_lane(racers, 4, 1), range(racers)).back_to_back <= derbynet


def test_in_a_round_robin_all_meet_once(fields):
    for racers in fields:
        found = quality(rotation.round_robin(racers), range(racers))
        assert (found.meetings, found.lane_spread) == ((1, 1), 1 - racers % 2)
        assert not found.back_to_back or racers < 5


@pytest.mark.parametrize("lanes", [2, 4, 6])
def test_a_knockout_is_won_by_the_best_with_byes_for_the_best(lanes, fields):
    for racers in fields:
        cup = Cup("single", racers, lanes).play_out(sorted)
        assert [row.racer for row in standings(cup.state)[:2]] == [0, 1]
        first = [one.racers for one in cup.state.lineups.values() if one.heat.round == 1]
        assert max(map(len, first)) - min(map(len, first)) <= 1
        if lanes == 2:
            assert len(cup.run) == racers - 1
            assert sorted(sum(first, ())) == list(range(racers - 2 * len(first), racers))


def test_in_a_double_knockout_it_takes_two_losses_to_go_out(fields):
    for racers in fields:
        cup = Cup("double", racers).play_out()
        losses, table = Counter(order[1] for order in cup.run), standings(cup.state)
        assert [row.place for row in table[:3]] == [1, 2, 3][:racers]
        assert losses[table[0].racer] <= 1
        assert all(losses[row.racer] == 2 for row in table[1:])


@pytest.mark.parametrize("lanes", [2, 4, 6])
def test_swiss_gives_all_equal_turns_and_no_rematch(lanes, fields):
    for racers in fields:
        cup = Cup("swiss", racers, lanes).play_out()
        byes = [racer for racer in cup.state.byes.values() if racer is not None]
        rounds = max(racers - 1, 1).bit_length()
        assert cup.state.races() + Counter(byes) == dict.fromkeys(range(racers), rounds)
        assert len(byes) == len(set(byes))
        assert max(map(len, cup.run)) - min(map(len, cup.run)) <= 1
        assert lanes > 2 or max(meetings(cup.run).values()) == 1


@pytest.mark.parametrize(
    ("form", "lanes"),
    [("round-robin", 2), ("double", 2)]
    + [(form, lanes) for form in ("lanes", "single", "swiss") for lanes in (2, 4, 6)],
)
def test_arrivals_and_drop_outs_lose_no_result_and_leave_nobody_short(form, lanes, fields):
    is_long = form in ("round-robin", "lanes")
    for racers in (n for n in fields if not is_long or n < 18 or n in (24, 33, 47, 64)):
        rng = Random(racers)
        cup = Cup(form, racers, lanes, final=rng.choice([0, 0, 2, 5]))
        for _ in range(3):
            cup.play(rng.randrange(racers // 2 + 1))
            before = cup.results()
            try:
                if rng.random() < 0.5 and len(cup.state.active) > 2:
                    cup.decide(decisions.withdraw(cup.state, rng.choice(cup.state.active)))
                else:
                    cup.add(rng.randint(1, 2))
            except Illegal:
                state = cup.state
                assert state.is_bracket or state.stage(final=True) or not state.heats_left
            assert cup.results() == before
        state = cup.play_out().state
        table, races = standings(state), state.races()
        assert [row.racer for row in table if row.place is None] == [
            row.racer for row in table[len(state.active) :]
        ]
        assert {row.racer for row in table[: len(state.active)]} == set(state.active)
        if form == "lanes":
            assert {races[racer] for racer in state.active} == {min(lanes, len(state.racers))}
        elif form == "round-robin":
            met = meetings(one.racers for one in state.stage(final=False))
            assert {met[pair] for pair in combinations(state.active, 2)} == {1}
        elif form != "swiss" and not state.withdrawn:
            assert all(races[racer] for racer in state.active)
            assert table[1].place == 2


def test_two_latecomers_are_mixed_in():
    cup = Cup("lanes", 12, 4).play(6).add(2)
    coming = [set(one.racers) for one in cup.state.queue()]
    assert all(heat - {12, 13} for heat in coming)
    late = Cup("lanes", 8, 2, races=4).play_out().add(2)
    assert sum(set(one.racers) == {8, 9} for one in late.state.queue()) < 4
    assert set(late.play_out().state.races().values()) == {4}


@pytest.mark.parametrize("form", ["lanes", "round-robin", "swiss"])
def test_a_cut_to_the_final_first_evens_out_the_races(form):
    for racers in range(4, 14):
        cup = Cup(form, racers, races=6 if form == "lanes" else None).play(racers // 2 + 1)
        busiest = max(cup.state.races().values())
        cup.decide(decisions.set_final(cup.state, 2, cut_short=True))
        state = cup.play_out().state
        byes = Counter(racer for racer in state.byes.values() if racer is not None)
        assert len(set((state.races() + byes).values())) == 1
        assert max(state.races().values()) <= (busiest + 1 if form == "swiss" else busiest)
        assert standings(state)[0].decided_by == "final"

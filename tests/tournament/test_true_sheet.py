"""A printed schedule stays true, and fair, while racers come and go."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from companion.engine.errors import Illegal
from companion.tournament import decisions, lookup
from companion.tournament.changes import Raced
from companion.tournament.scheduling.joining import separate_parts
from companion.tournament.scheduling.quality import quality
from tests.support.tournaments import Cup


def sheet(cup):
    return {one.heat.number: one.heat.slots for one in cup.state.stage(final=False)}


def changed(before, cup):
    """The printed heats that are different or gone. Checks that new ones come after them all."""
    after = sheet(cup)
    assert all(number > max(before) for number in after.keys() - before.keys())
    return {number for number in before if after.get(number) != before[number]}


def heats_with(cup, racer):
    return {n for n, slots in sheet(cup).items() if racer in slots}


def fairness(cup):
    main = cup.state.stage(final=False)
    return quality([one.racers for one in main], cup.state.active, [o.heat.guests for o in main])


def next_two(cup):
    return {one.heat.number for one in cup.state.queue()[:2]}


@pytest.mark.parametrize(("lanes", "runs"), [(2, 1), (2, 2), (3, 1), (4, 1), (4, 2), (6, 1)])
def test_a_late_arrival_changes_fewer_heats_than_they_have_races_and_lanes_stay_even(lanes, runs):
    for racers in range(3 * lanes, 3 * lanes + 14):
        cup = Cup("lanes", racers, lanes, runs=runs).play(racers % 3)
        for _ in range(3):
            before, due = sheet(cup), next_two(cup)
            touched = changed(before, cup.add(1))
            assert len(touched) == (lanes - 1) * runs
            assert not touched & due
            assert fairness(cup)[:2] == ((lanes * runs,) * 2, 0)
            cup.play(1)


@pytest.mark.parametrize("lanes", [2, 3, 4])
def test_a_drop_out_before_their_first_race_leaves_the_lanes_even(lanes):
    for racers in range(3 * lanes + 4, 30):
        cup = Cup("lanes", racers, lanes)
        before, own = sheet(cup), heats_with(cup, racers // 2)
        assert changed(before, cup.drop(racers // 2)) == own
        races, lane_spread, *_ = fairness(cup)
        assert races == (lanes, lanes)
        # It takes a second lane twice if a racer is already in the heat that has their lane free.
        assert lane_spread == 0 or fairness(Cup("lanes", racers, lanes)).meetings[1] > 1


@pytest.mark.parametrize(
    ("form", "lanes", "races"),
    [("lanes", lanes, races) for lanes, races in product((2, 3, 4), (None, 3, 5))]
    + [("round-robin", 2, None)],
)
def test_the_promise_holds_through_any_arrivals_and_drop_outs(form, lanes, races):
    for seed in range(40):
        rng = Random(seed)
        cup, used = Cup(form, rng.randint(lanes + 1, 16), lanes, races=races), set()
        for _ in range(5):
            cup.play(rng.randrange(4))
            if not cup.state.heats_left:
                break
            before, results, called = sheet(cup), cup.results(), cup.state.queue()[0].heat.number
            due, later = next_two(cup), cup.state.heats_left
            if rng.random() < 0.45 and len(cup.state.active) > lanes + 1:
                own = heats_with(cup, racer := rng.choice(cup.state.active))
                assert changed(before, cup.drop(racer)) <= own
            else:
                touched = changed(before, cup.add(1, [called]))
                assert len(touched) <= (0 if form == "round-robin" else races or lanes)
                assert called not in touched
                assert not touched & due or later < 3 + (races or lanes) * 2
            assert cup.results() == results
            assert not used & sheet(cup).keys()
            used |= before.keys() - sheet(cup).keys()
            if form == "lanes":
                assert fairness(cup).races == (races or lanes,) * 2
            assert fairness(cup).lane_spread <= (3 if races or form != "lanes" else 2)
        assert all(len(set(heat)) == len(heat) > 1 for heat in sheet(cup).values())
        cup.play_out()


def test_heats_at_the_tables_and_the_one_on_deck_are_left_alone():
    for racers in range(8, 20):
        cup = Cup("lanes", racers, races=4)
        first = cup.state.lineups[1]
        before = sheet(cup.decide([Raced(1, first.racers, (), "game")]))
        assert not changed(before, cup.add(3, called=[2, 3])) & {1, 2, 3, 4, 5}


def test_the_next_heat_is_changed_only_when_no_later_one_is_left():
    cup = Cup("lanes", 6).play(4)
    before = sheet(cup)
    assert changed(before, cup.add(1)) <= {5, 6}
    assert not any(heat.guests for heat in cup.state.heats.values())


def test_a_cancelled_heat_says_so_and_the_final_does_not_take_its_number():
    cup = Cup("lanes", 8, final=2).drop(3)
    (number,) = cup.state.cancelled
    with pytest.raises(Illegal, match=f"Heat {number} was cancelled"):
        lookup.find_heat(cup.play_out().state, number)
    assert cup.state.stage(final=True)[0].heat.number == 9


@pytest.mark.parametrize(("form", "most"), [("single", 1), ("double", 2), ("swiss", 1)])
@pytest.mark.parametrize("played", [0, 2])
def test_a_knockout_or_a_swiss_round_is_not_drawn_again(form, most, played):
    for racers in range(8, 20):
        cup = Cup(form, racers).play(played)
        before, due = sheet(cup), next_two(cup)
        touched = changed(before, cup.add(1))
        assert len(touched) <= most
        assert not touched & due
        before, racer = sheet(cup), cup.state.queue()[-1].racers[0]
        own = heats_with(cup, racer)
        assert changed(before, cup.drop(racer)) <= own
        before = sheet(cup)
        assert not changed(before, cup.decide(decisions.postpone(cup.state.queue()[0])))


def test_a_swiss_latecomer_races_even_if_only_an_earlier_round_is_open():
    cup = Cup("swiss", 3, 4).play(2)
    cup.decide(decisions.void(cup.state, cup.state.lineups[1])).add(1).play_out()
    assert cup.state.races()[3] == 1


@pytest.mark.parametrize(("lanes", "races"), [(2, None), (2, 3), (2, 4), (3, None), (3, 2), (4, 2)])
def test_a_schedule_joins_the_whole_field(lanes, races):
    for racers in range(lanes + 1, 41):
        cup = Cup("lanes", racers, lanes, races=races)
        assert len(separate_parts(list(sheet(cup).values()))) == 1, racers
        assert set(cup.play_out().state.races().values()) == {races or lanes}


def test_six_racers_are_one_ring_and_not_two_groups_of_three():
    heats = list(sheet(Cup("lanes", 6)).values())
    assert separate_parts([(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)]) == [
        [0, 1, 2],
        [3, 4, 5],
    ]
    assert len(separate_parts(heats)) == 1
    assert Counter(turn for heat in heats for turn in enumerate(heat)).keys() == {
        *product(range(2), range(6))
    }

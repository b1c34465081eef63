"""The quick ways with many racers or heats give what the plain, slow ways give."""

from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from companion.engine.errors import Ambiguous, Illegal
from companion.engine.text import visible
from companion.tournament import decisions, lookup
from companion.tournament.changes import Entered, Heat, Planned, Racer, Withdrawn
from companion.tournament.scheduling.latecomers import play_in
from companion.tournament.scheduling.ordering import in_fair_order, with_rests
from companion.tournament.state import Tournament
from tests.support.tournaments import Cup

FORMATS = ["round-robin", "lanes", "single", "double", "swiss"]


@pytest.fixture
def calls(monkeypatch):
    """Given an owner and a function's name, a list that gets an item for each later call."""

    def counted(owner, name):
        made, function = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: made.append(given) or function(*given))
        return made

    return counted


def challenge_by_searching(state, newcomer, stage, number):
    spots = [
        (type(slot) is tuple, heat.round if type(slot) is tuple else -heat.round, -lane, -heat[0])
        for heat, _, status, *_ in state.stage(final=False)
        if status in ("ready", "waiting") and not heat.repeats
        for lane, slot in enumerate(heat.slots)
        if heat.stage == stage or (heat.stage, stage, lane) == ("grand", "losers", 1)
    ]
    lane, heat = -min(spots)[2], state.heats[-min(spots)[3]]
    slots = (*heat.slots[:lane], (number, 0), *heat.slots[lane + 1 :])
    extra = Heat(number, (heat.slots[lane], newcomer), stage, heat.round - 1 / 1024)
    return [extra, heat._replace(slots=slots)]


def play_in_one_by_one(state, racers):
    for racer in racers:
        numbers = state.free_numbers()
        heats = challenge_by_searching(state, racer, "main", next(numbers))
        if state.rules.format == "double":
            heats += challenge_by_searching(state, (heats[0].number, 1), "losers", next(numbers))
        yield from heats
        state = state.after([Planned(tuple(heats))])


@pytest.mark.parametrize(("form", "lanes"), [("single", 2), ("single", 4), ("double", 2)])
def test_latecomers_get_the_heats_that_they_would_get_one_by_one(form, lanes):
    for racers in range(9, 30):
        rng = Random(racers)
        cup = Cup(form, racers, lanes).play(rng.randint(1, racers // lanes))
        cup.decide(decisions.withdraw(cup.state, *rng.sample(range(racers), racers % 3)))
        late = range(racers, racers + rng.randint(1, 2 * racers))
        state = cup.state.after([Entered(tuple(Racer(f"R{racer}") for racer in late))])
        assert play_in(state, late) == list(play_in_one_by_one(state, late))


@pytest.mark.parametrize("form", ["single", "double"])
def test_a_latecomer_costs_a_few_lineups_however_large_the_bracket_is(form, calls):
    cup = Cup(form, 400).play(1)
    lineups = calls(Tournament, "lineup_of")
    assert len(cup.add(400).state.active) == 800
    assert 400 <= len(lineups) <= 8 * 400


def numbered_by_searching(names):
    given = []
    for wanted in names:
        name, numbers = wanted, count(2)
        while visible(name) in map(visible, given):
            name = f"{wanted[:52]} ({next(numbers)})"
        given.append(name)
    return given


def test_equal_names_get_the_lowest_free_number():
    long = "x" * 52
    alike = ["Mia", "MIA", "M\u200bia", "mia (3)", "Mia (2)", "Tom", f"{long}a", f"{long}b"]
    for seed in range(20):
        names = Random(seed).choices(alike, k=30)
        cup = Cup("single", 0)
        for some in (names[:seed], names[seed:]):
            cup.decide(decisions.enter(cup.state, list(map(Racer, some)))[0])
        assert [racer.name for racer in cup.state.racers] == numbered_by_searching(names)


def test_an_equal_name_costs_a_few_comparisons_however_many_there_are(calls):
    word, compared = "maximiliane", calls(decisions, "visible")
    names = [
        "".join(letter.upper() if n >> bit & 1 else letter for bit, letter in enumerate(word))
        for n in range(2000)
    ]
    (entered,), _ = decisions.enter(Cup("single", 0).state, list(map(Racer, names)))
    assert entered.racers[-1].name == f"{names[-1]} (2000)"
    assert len(compared) <= 4 * 2000


def test_a_whole_name_is_found_without_a_search(calls):
    state, searches = Cup("single", 20).state, calls(lookup, "match_option")
    assert [lookup.find_racer(state, f"r{racer}") for racer in range(20)] == list(range(20))
    assert not searches
    with pytest.raises(Ambiguous):
        lookup.find_racer(state, "r")


def test_many_racers_withdraw_with_one_look_at_the_queue(calls):
    state, looks = Cup("single", 20).state, calls(Tournament, "queue")
    assert decisions.withdraw(state, *range(10)) == list(map(Withdrawn, range(10)))
    assert len(looks) == 1


@pytest.mark.parametrize("form", FORMATS)
def test_lineups_that_are_used_again_equal_those_worked_out_afresh(form):
    for racers in range(4, 14):
        rng, cup = Random(racers), Cup(form, racers, final=4)
        for _ in range(40):
            state = cup.state
            heat = rng.choice([*state.queue()[:4], rng.choice(list(state.lineups.values()))])
            with suppress(Illegal):
                if (choice := rng.random()) < 0.05:
                    cup.decide(decisions.withdraw(state, rng.randrange(racers)))
                elif choice < 0.15:
                    cup.decide(decisions.void(state, heat))
                else:
                    order = rng.sample(heat.racers, len(heat.racers))
                    cup.decide(decisions.record(state, heat, tuple((r,) for r in order)))
            afresh = cup.state.after([Planned(())])
            assert list(cup.state.lineups.items()) == list(afresh.lineups.items())


def test_a_result_in_a_round_robin_costs_one_lineup(calls):
    cup = Cup("round-robin", 60)
    first, lineups = cup.state.queue()[0], calls(Tournament, "lineup_of")
    assert cup.decide(cup.finish(first, first.racers)).state.heats_left == 60 * 59 // 2 - 1
    assert {heat.number for _, heat, _ in lineups} == {first.heat.number}


def in_fair_order_by_searching(heats, after):
    left, races, ordered = list(heats), Counter(), [after]
    while left:
        costs = [(len({*ordered[-1]} & {*h}), sum(races[r] for r in h)) for h in left[:60]]
        ordered.append(left.pop(costs.index(min(costs))))
        races.update(ordered[-1])
    return with_rests(ordered[1:], after)


@pytest.mark.parametrize("lanes", [2, 4])
@pytest.mark.parametrize("size", [0, 1, 59, 61, 200])
def test_the_fair_order_is_that_of_comparing_the_next_heats_each_time(lanes, size):
    rng = Random(size)
    after, *heats = (tuple(rng.sample(range(30), lanes)) for _ in range(size + 1))
    assert in_fair_order(heats, after) == in_fair_order_by_searching(heats, after)

"""Creating, finding and changing tournaments."""

import pytest

from companion.app.tournaments import actions
from companion.app.tournaments.drafts import draft_tournament
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.engine.agreement import NeedsYes
from companion.engine.errors import Problem
from companion.tournament.changes import Racer, TournamentRules
from tests.support.app import new_cup


def record(cup, number, lane, agreed=()):
    heat = cup.state.lineups[number]
    places = actions.finishing_order(heat, [heat.racers[lane]])
    return change_tournament(cup, actions.RecordHeat(heat, places), agreed)


def code_of(work):
    with pytest.raises(Problem) as raised:
        work()
    return raised.value.code


@pytest.mark.parametrize(
    ("names", "game", "form", "more", "code"),
    [
        ("A", "speed", "lanes", {}, "too_few_racers"),
        ("AB", "ideas", "lanes", {}, "no_race"),
        ("AB", "bmx", "lanes", {"lanes": 6}, "too_many_lanes"),
        ("AB", "speed", "double", {"lanes": 4}, "heats_of_two"),
        ("AB", "speed", "single", {"runs": 2}, "fixed_races"),
    ],
)
def test_a_draft_that_cannot_be_is_refused(names, game, form, more, code):
    rules = TournamentRules("Cup", game, {}, form, **{"lanes": 2, **more})
    assert code_of(lambda: draft_tournament(rules, list(map(Racer, names)))) == code


def test_a_tournament_is_found_by_id_or_title_or_as_the_one_that_changed_last(log):
    tournaments = Tournaments(log)
    assert code_of(tournaments.find) == "no_tournaments"
    first, second = new_cup(log, "single", "ABCD"), new_cup(log, "single", "AB")
    assert [tournaments.find(which).id for which in (None, "1", "cUP")] == [second.id, 1, second.id]
    record(first, 1, 0)
    assert tournaments.find().id == first.id
    assert code_of(lambda: tournaments.find("Plate")) == "no_such_tournament"


def test_a_yes_holds_only_for_the_heats_that_were_shown(log):
    cup = new_cup(log, "single", "ABCD")
    record(cup, 1, 0)
    record(cup, 2, 0)
    with pytest.raises(NeedsYes) as shown:
        record(cup, 1, 1)
    record(cup, 3, 0)
    with pytest.raises(NeedsYes) as again:
        record(cup, 1, 1, shown.value.texts)
    assert (again.value.code, cup.state.heats_left) == ("needs_yes", 0)
    record(cup, 1, 1, again.value.texts)
    assert cup.state.heats_left == 1


def test_a_heat_that_was_redrawn_since_it_was_seen_is_not_recorded(log):
    cup = new_cup(log, "lanes", "ABCDEF")
    seen = cup.state.lineups[1]
    change_tournament(Tournaments(log).find(), actions.DropRacers(seen.racers[:1]))
    stale = actions.RecordHeat(seen, actions.finishing_order(seen, seen.racers[1:]))
    assert code_of(lambda: change_tournament(cup, stale)) == "heat_changed"
    assert not cup.state.runs


def test_racers_and_places_that_do_not_exist_are_refused(log):
    cup = new_cup(log, "single", "ABCD")
    heat, before = cup.state.lineups[1], cup.state
    for action, code in [
        (actions.DropRacers((4,)), "no_such_racer"),
        (actions.RenameRacer(-1, "Zed"), "no_such_racer"),
        (actions.AddRacers(()), "nobody_named"),
        (actions.RecordHeat(heat, ((0,), (0,))), "bad_places"),
        (actions.RecordHeat(heat, ()), "bad_places"),
    ]:
        assert code_of(lambda action=action: change_tournament(cup, action)) == code
    assert cup.state is before


def test_two_callers_on_one_connection_never_get_the_same_racer(log):
    new_cup(log, "round-robin", "ABCDE")
    callers = [Tournaments(log).find() for _ in range(3)]
    first, second, third = (caller.call_heat() for caller in callers)
    assert (len({*first.racers, *second.racers}), third) == (4, None)
    callers[0].release_racers()
    assert callers[2].call_heat() == first

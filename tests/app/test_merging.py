"""Merging logs that have gone on differently, and opening what was merged."""

import pytest

from companion.app.records.players import player_statistics
from companion.app.records.tidying_games import list_games
from companion.app.tables.actions import JoinTournament, ResumeGame
from companion.app.tournaments import actions
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.referee.actions import Redo, ThrowDice, Undo
from companion.store.log import Log
from companion.tournament.changes import Raced
from tests.support.app import LANE_1_WINS, new_cup, speed_game
from tests.support.logs import copy, every_row, play

NEXT_HEAT = JoinTournament(1, race_at_once=True)


@pytest.fixture
def there(tmp_path):
    with Log(tmp_path / "there.db") as other:
        yield other


def record(log, number):
    cup = Tournaments(log).find("1")
    heat = cup.state.lineups[number]
    change_tournament(cup, actions.RecordHeat(heat, actions.finishing_order(heat, heat.racers[:1])))


def first_heats(log):
    """For each tournament: how its heat 1 stands, and the id and moves of that heat's game."""
    heats = [one.state.lineups[1] for one in sorted(Tournaments(log).all(), key=lambda t: t.id)]
    games = [log.saved_game(log.id_of(heat.run.game)) for heat in heats]
    return [(h.status, game.record.id, game.moves) for h, game in zip(heats, games, strict=True)]


def test_what_was_played_further_is_brought_up_to_date(log, there):
    new_cup(log, "lanes", "ABC")
    play(log, NEXT_HEAT, LANE_1_WINS[0])
    play(log, speed_game(), ThrowDice((3, 4)))
    copy(log, there)
    play(log, NEXT_HEAT, LANE_1_WINS[1])
    play(log, ResumeGame(2), Undo(), Redo())
    assert copy(log, there) == {("game", "continued"): 2, ("tournament", "continued"): 1}
    assert first_heats(there) == [("played", 1, 2)]


def test_a_game_that_went_on_differently_is_kept_twice_and_no_more(log, there):
    play(log, speed_game(), ThrowDice((3, 4)))
    copy(log, there)
    play(log, ResumeGame(1), ThrowDice((1, 2)))
    play(there, ResumeGame(1), ThrowDice((1, 3)))
    assert copy(log, there) == {("game", "forked"): 1}
    assert copy(there, log) == {("game", "forked"): 1, ("game", "known"): 1}
    assert copy(log, there) == copy(there, log) == {("game", "known"): 2}


def test_each_copy_of_a_tournament_has_its_own_game_and_opening_it_changes_nothing(log, there, db):
    new_cup(log, "single", "AB")
    play(log, NEXT_HEAT, ThrowDice((1, 2)))
    copy(log, there)
    play(there, NEXT_HEAT, ThrowDice((5, 5)))
    play(log, NEXT_HEAT, ThrowDice((1, 1)))
    assert copy(there, log) == {("game", "forked"): 1, ("tournament", "forked"): 1}
    assert first_heats(log) == [("begun", 1, 2), ("played", 2, 2)]
    before = every_row(db)
    for game_id in (1, 2):
        play(log, ResumeGame(game_id))
    assert copy(there, log) == {("game", "known"): 1, ("tournament", "known"): 1}
    assert every_row(db) == before
    play(log, ResumeGame(1), ThrowDice((5, 5)), ThrowDice((1, 1)))
    assert first_heats(log) == [("played", 1, 4), ("played", 2, 2)]


def test_a_game_is_not_finished_behind_the_back_of_its_tournament(log, there):
    new_cup(log, "single", "ABCD")
    play(log, NEXT_HEAT, LANE_1_WINS[0])
    copy(log, there)
    play(there, NEXT_HEAT, LANE_1_WINS[1])
    record(log, 2)
    copy(there, log)
    assert first_heats(log) == [("begun", 1, 1), ("played", 2, 2)]


def test_heats_from_before_two_copies_parted_are_kept_and_counted_once(log, there):
    new_cup(log, "round-robin", "ABCD")
    play(log, NEXT_HEAT, *LANE_1_WINS)
    record(log, 2)
    copy(log, there)
    record(log, 3)
    record(there, 4)
    assert copy(there, log) == {("game", "known"): 1, ("tournament", "forked"): 1}
    assert len(list_games(log).games) == 1
    (speed,) = player_statistics(log).by_game
    assert sum(career.wins for career in speed.careers) == 4


def test_opening_a_game_keeps_a_result_that_it_does_not_have(log, db):
    """The released program's import could leave a heat like this."""
    cup = new_cup(log, "single", "AB")
    play(log, NEXT_HEAT, ThrowDice((1, 2)))
    run = cup.state.lineups[1].run
    cup.decide("heat 1", lambda now: [Raced(1, run.lanes, ((1,), (0,)), run.game)])
    before = every_row(db)
    assert "keep it" in play(log, ResumeGame(1)).messages[-1].text
    assert every_row(db) == before
    play(log, ResumeGame(1), ThrowDice((1, 1)))
    assert first_heats(log) == [("played", 1, 2)]


def test_a_result_that_a_crash_kept_out_is_entered_when_its_heat_is_called(log, db):
    new_cup(log, "single", "AB")
    play(log, NEXT_HEAT, *LANE_1_WINS)
    log.write("DELETE FROM decisions WHERE number = 3")
    before = every_row(db)
    assert "not in the standings yet" in play(log, ResumeGame(1)).messages[-1].text
    assert every_row(db) == before
    play(log, NEXT_HEAT)
    assert first_heats(log) == [("played", 1, 2)]

"""Players' statistics and the fairness of dice, by calling the application."""

import tracemalloc
from uuid import uuid4

import pytest
from openskill.models import PlackettLuce

from companion.app.records.careers import Rivalry
from companion.app.records.fairness import FaceCounts, dice_statistics
from companion.app.records.players import player_statistics
from companion.catalogue import find_game
from companion.engine.errors import Refused
from companion.engine.text import fold
from companion.referee.match import Match
from companion.store import tournaments
from companion.store.log import Log, adapter
from companion.store.rows import SOFTWARE, TYPED, timestamp
from companion.tournament import changes

SPEED = find_game("speed")


def throw(match, *throws, origin=TYPED):
    for faces in throws:
        prompt = match.prompts[0]
        match.play(prompt.answer(tuple(map(int, faces))), origin)


def race(log, names, *throws, **settings):
    """Play a race of 9 steps. A throw is its faces, such as "55"."""
    settings = SPEED.settings.read({"laps": 1, "lap_length": 9} | settings)
    match = Match.begin(log, SPEED, settings, names.split(), 1)
    throw(match, *throws)
    return match


def first_wins(log, names):
    return race(log, names, "55", "11")


class Cup:
    """A tournament of one heat between Ann and Bob, written as the rows that the log holds."""

    def __init__(self, log, game="speed"):
        self._log, self._rows = log, 0
        self._id = tournaments.add_tournament(log, str(uuid4()))
        self.add(
            changes.TournamentRules("Cup", game, {}, "round-robin", 2),
            changes.Entered((changes.Racer("Ann"), changes.Racer("Bob"))),
            changes.Planned((changes.Heat(1, (0, 1)),)),
        )

    def add(self, *more):
        self._rows += 1
        body = adapter(changes.Decision).dump_json(changes.Decision(timestamp(), "", more))
        tournaments.add_decision(self._log, self._id, self._rows, body.decode())

    def won_by(self, racer, game=""):
        self.add(changes.Raced(1, (0, 1), ((racer,), (1 - racer,)), game))


def wins(log):
    """Each player's games and wins."""
    found = player_statistics(log).by_game
    return {c.name: (len(c.games), c.wins) for one in found for c in one.careers}


def test_an_empty_log_has_no_statistics(log):
    race(log, "Ann Bob")
    assert player_statistics(log) == ([], [])
    assert dice_statistics(log) == ([], [])


def test_streaks_rivalries_and_best_heats(log):
    race(log, "Ann Bob", "12", "11", "55", "11")
    for names in ("ANN Bob", "Cy Ann", "Bob Cy"):
        first_wins(log, names)
    race(log, "Ann Dee", "12")
    (speed,) = player_statistics(log).by_game
    ann = speed.careers[0]
    assert (ann.name, len(ann.games), ann.unfinished) == ("Ann", 4, 1)
    assert (ann.wins, ann.streak, ann.best_streak) == (2, 0, 2)
    assert sum(figures["steps"] for figures in ann.games) == 13 + 10 + 2 + 3
    assert speed.rivalries == [
        Rivalry("Ann", "Bob", 2, 0),
        Rivalry("Bob", "Cy", 1, 0),
        Rivalry("Cy", "Ann", 1, 0),
    ]
    assert [heat[:4] for heat in speed.best_heats] == [("1 lap of 9 steps", "ANN", 1, 2)]
    assert speed.ratings.keys() == {"Ann", "Bob", "Cy"}


def test_ratings_follow_the_games_in_order(log):
    model = PlackettLuce()
    skills = {name: model.rating() for name in ("ann", "bob", "cy")}
    for names in ("Ann Bob", "Cy ANN", "Ann Bob"):
        first_wins(log, names)
        winner, loser = fold(names).split()
        (skills[winner],), (skills[loser],) = model.rate([[skills[winner]], [skills[loser]]])
    expected = {name.title(): skill.mu - 3 * skill.sigma for name, skill in skills.items()}
    ratings = player_statistics(log).by_game[0].ratings
    assert {name: rating.value for name, rating in ratings.items()} == pytest.approx(expected)
    assert [ratings[name].games for name in expected] == [3, 2, 1]


def test_a_bot_has_no_career_but_can_take_the_win(log):
    race(log, "Ann Bob", "12", "11", "55", bots=1)
    assert wins(log) == {"Ann": (1, 0), "Bob": (1, 0)}
    assert player_statistics(log).by_game[0].rivalries == [Rivalry("Ann", "Bob", 1, 0)]


def test_several_games_have_totals_and_one_game_or_player_can_be_chosen(log):
    first_wins(log, "Bob Ann")
    first_wins(log, "Cy Bob")
    Cup(log, "bmx").won_by(0)
    speed, bmx, together = player_statistics(log).by_game
    assert (speed.game.key, bmx.game.key, together.game) == ("speed", "bmx", None)
    assert Rivalry("Ann", "Bob", 1, 1) in together.rivalries
    assert player_statistics(log, bmx.game).by_game == [bmx]

    in_speed, in_all = player_statistics(log, player="cy").by_game
    assert [career.name for career in in_speed.careers] == ["Cy"]
    assert in_all.rivalries == [Rivalry("Cy", "Bob", 1, 0)]
    with pytest.raises(Refused) as refused:
        player_statistics(log, bmx.game, "Cy")
    assert refused.value.code == "no_such_player"


def test_a_heat_counts_as_its_tournament_now_has_it(log):
    cup = Cup(log)
    cup.won_by(0, first_wins(log, "Ann Bob").uuid)
    assert wins(log) == {"Ann": (1, 1), "Bob": (1, 0)}
    cup.add(changes.Renamed(0, "Anna"))
    assert player_statistics(log, player="Anna").by_game[0].careers[0].games[0]["steps"] == 10
    cup.won_by(1)
    assert wins(log) == {"Anna": (1, 0), "Bob": (1, 1)}
    cup.add(changes.Voided(1))
    assert wins(log) == {}


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET checksum = 0 WHERE game_id = 2",
        "UPDATE decisions SET checksum = 0",
        "UPDATE results SET checksum = 0 WHERE entry_id = (SELECT max(entry_id) FROM results)",
    ],
)
def test_damage_is_reported_and_hides_nothing_else(log, damage):
    first_wins(log, "Ann Bob")
    race(log, "Cy Dee", "12")
    first_wins(log, "Eve Fay")
    Cup(log)
    log.query(damage)
    assert [failure.code for failure in player_statistics(log).failures] == ["log_damaged"]
    assert wins(log)["Ann"] == (1, 1)


def test_dice_are_counted_by_source_without_what_was_undone(log):
    race(log, "Ann Bob", "12", "13")
    match = race(log, "Ann Bob", "14", lap_length=99)
    throw(match, "22", "22", "22", "22", origin=SOFTWARE)
    throw(match, "55", "66")
    for step in (match.undo, match.undo, match.redo):
        step(TYPED)
    typed, software = dice_statistics(log).by_source
    assert (typed.source, typed.counts) == ("typed", {"1": 3, "2": 1, "3": 1, "4": 1, "5": 2})
    assert (software.source, software.counts) == ("software", {"2": 8})


def test_counting_the_dice_keeps_no_game_in_memory():
    def most_bytes(games):
        with Log(None) as log:
            for _ in range(games):
                race(log, "Ann Bob", "12", "13", "24", "11", lap_length=99)
            dice_statistics(log)  # So that what is loaded only once is not counted.
            tracemalloc.start()
            assert dice_statistics(log).by_source[0].dice == 8 * games
            _, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        return peak

    # One game's rows take about 10,000 bytes, and its id under 200.
    assert most_bytes(200) - most_bytes(20) < 180 * 500


@pytest.mark.parametrize("has_an_undo", [False, True])
def test_a_damaged_game_does_not_hide_the_other_dice(log, has_an_undo):
    race(log, "Ann Bob", "12")
    match = race(log, "Ann Bob", "33", "44")
    if has_an_undo:
        match.undo(TYPED)
    log.query("UPDATE entries SET checksum = 0 WHERE game_id = 2")
    (typed,), (failure,) = dice_statistics(log)
    assert (typed.dice, failure.code) == (2, "log_damaged")


@pytest.mark.parametrize(
    ("counts", "p_value", "verdict"),
    [
        ((5, 8, 9, 8, 10, 20), 0.019905, "too few"),
        ((20, 20, 20, 20, 20, 20), 1, "fair"),
        ((30, 10, 20, 20, 20, 20), 0.075235, "fair"),
        ((3, 0, 0, 0, 0, 0), 0.010362, "too few"),
        ((30, 0, 0, 0, 0, 0), 0, "uneven"),
        ((60, 30, 30), 0.000553, "uneven"),
    ],
)
def test_the_chi_squared_test(counts, p_value, verdict):
    faces = tuple("123456"[: len(counts)])
    counted = FaceCounts("typed", faces, dict(zip(faces, counts, strict=True)))
    assert (counted.p_value, counted.verdict) == (pytest.approx(p_value, abs=1e-6), verdict)

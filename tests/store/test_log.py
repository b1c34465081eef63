import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest

from companion.app.games import game_details
from companion.catalogue import find_game
from companion.referee.match import Match
from companion.store.errors import LogError
from companion.store.log import Log
from tests.support.logs import sql, write_old_log
from tests.support.races import THROWS
from tests.support.tables import Seated


def open_game(path, game_id=1, *, playing=True):
    with Log(path, writing=playing) as log:
        return Match.load(log, log.saved_game(game_id).record, find_game, playing=playing)


@pytest.fixture
def played(db):
    with Log(db) as log:
        table = Seated(log)
        table.type(*THROWS[:8])
    return db


def test_the_log_is_versioned_and_durable(log, db):
    assert sql(db, "PRAGMA user_version") == [(4,)]
    assert sql(db, "PRAGMA journal_mode") == [("wal",)]
    assert log._db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_a_move_holds_its_prompt_answer_events_source_and_time(played):
    ((body,),) = sql(played, "SELECT body FROM entries WHERE number = 9")
    (move,) = json.loads(body)["moves"]
    assert move["move"] == {
        "who": "Camaro",
        "topic": "turn 4",
        "value": [6, 6, 6],
        "insisted": False,
    }
    assert (move["prompt"]["count"], move["source"], move["at"][-6:]) == (2, "typed", "+00:00")
    assert "engine_blown" in [event["event"] for event in move["events"]]


def test_a_log_of_format_1_opens_whole(db):
    write_old_log(db, 1)
    match = open_game(db)
    assert [car.steps for car in match.head.state.cars] == [10, 12]
    with Log(db) as log:
        assert log.saved_game(1).result.outcome.winners == ("Zoë",)


@pytest.mark.parametrize("rows_at_a_time", [1, 3, 4, 9, 10])
def test_every_entry_is_read_however_the_batches_fall(played, monkeypatch, rows_at_a_time):
    monkeypatch.setattr("companion.store.log._ROWS_AT_A_TIME", rows_at_a_time)
    assert [car.steps for car in open_game(played).head.state.cars] == [30, 25]


def test_a_player_keeps_one_uuid_across_games(log, db):
    Seated(log, "Ann", "Bob")
    Seated(log, "bob", "Cy")
    assert sql(db, "SELECT count(*), count(DISTINCT player) FROM seats") == [(4, 3)]


def test_the_latest_game_is_the_one_played_last(log):
    first, _ = Seated(log), Seated(log)
    first.type("3 4")
    assert log.latest().record.id == 1


def test_tables_can_create_one_log_at_the_same_moment(db):
    def play(_):
        with Log(db) as log:
            table = Seated(log)
            table.type(*THROWS[:4])
            return table.match.id

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(play, range(4))) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ("PRAGMA user_version = 99", "newer companion"),
        ("PRAGMA application_id = 7", "another program's database"),
        ("UPDATE games SET game = 'chess'", "damaged"),
        ("UPDATE games SET rules_version = 99", "damaged"),
        ("UPDATE games SET settings = '{'", "damaged"),
        ("UPDATE games SET settings = '{\"laps\": 0}'", "damaged"),
        ("UPDATE games SET uuid = '../x'", "damaged"),
        ("UPDATE entries SET body = replace(body, '[3,4]', '[3,5]')", "damaged"),
        ("UPDATE entries SET body = x'ff'", "damaged"),
        ("DELETE FROM entries WHERE number = 3", "damaged"),
        ("UPDATE games SET settings = replace(settings, '28', '29')", "damaged"),
        ("UPDATE games SET seed = '2'", "damaged"),
        ("UPDATE games SET checksum = NULL", "damaged"),
        ("UPDATE seats SET name = 'Beetle' WHERE seat = 2", "damaged"),
        ("UPDATE entries SET at = replace(at, '+00', '+01') WHERE number = 2", "damaged"),
        ("UPDATE entries SET moves = 99 WHERE number = 9", "damaged"),
        ("UPDATE entries SET source = CAST(x'ff' AS TEXT) WHERE number = 3", "damaged"),
        ("DELETE FROM games", "damaged"),
        ("DELETE FROM seats", "damaged"),
        ("DROP TABLE entries", "damaged"),
    ],
)
@pytest.mark.parametrize("playing", [True, False])
def test_a_log_that_cannot_be_trusted_is_refused_and_left_alone(played, damage, reason, playing):
    sql(played, damage)
    before = played.read_bytes()
    with pytest.raises(LogError, match=reason):
        open_game(played, playing=playing)
    assert played.read_bytes() == before


@pytest.mark.parametrize(("game", "rules_version"), [("chess", 1), ("speed", 99)])
def test_a_game_of_a_newer_companion_is_not_called_damaged(db, game, rules_version):
    with Log(db) as log:
        log.add_game(str(uuid4()), game, rules_version, {}, "1", ["Mia", "Tom"])
    with pytest.raises(LogError, match="newer companion"):
        open_game(db)


def test_overwritten_bytes_give_the_same_moves_or_a_clear_error(played):
    good, rng, errors = played.read_bytes(), Random(1), 0
    for _ in range(300):
        data, at = bytearray(good), rng.randrange(len(good))
        data[at : at + 200] = rng.randbytes(len(data[at : at + 200]))
        played.write_bytes(data)
        try:
            assert [car.steps for car in open_game(played).head.state.cars] == [30, 25]
        except LogError:
            errors += 1
    assert errors > 10


def test_one_damaged_game_does_not_hide_the_others(played):
    with Log(played) as log:
        Seated(log)
        sql(played, "UPDATE games SET settings = '' WHERE id = 1")
        broken, whole = log.saved_games()
    assert isinstance(broken, LogError)
    assert whole.record.id == 2


def test_a_result_outlives_a_change_of_the_rules(log):
    speed = find_game("speed")

    def slowest_wins(heat):
        outcome = speed.outcome(heat)
        return outcome and replace(outcome, places=outcome.places[::-1])

    Seated(log, "Mustang", "Camaro", game=replace(speed, outcome=slowest_wins)).type(*THROWS[:14])
    assert game_details(log, None).view.outcome.winners == ("Camaro",)


def test_a_full_log_refuses_the_move_and_takes_it_once_there_is_room(log):
    table = Seated(log, laps=20)
    log._db.execute("PRAGMA max_page_count = 1")
    for _ in range(50):
        moves = table.view.moves
        report = table.enter("1 1")
        if table.view.moves == moves:
            break
    (refusal,) = report.messages
    assert refusal.unsaved
    assert "is full" in refusal.text
    log._db.execute("PRAGMA max_page_count = 10000")
    table.type("1 1")
    assert log.latest().moves == moves + 1


def test_a_read_only_log_can_be_shown_but_not_played(played, monkeypatch):
    # Root may write anywhere, so the system's answer is injected.
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert open_game(played, playing=False).head.number == 8
    with pytest.raises(LogError, match="read-only"):
        open_game(played)
    assert not Path(f"{played}-shm").exists()


def test_reading_does_not_create_a_log(db):
    with Log(db, writing=False) as log:
        assert log.latest() is None
    assert not db.parent.exists()

"""Logs in the older formats."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.app.records.players import player_statistics
from companion.app.tournaments.finding import Tournaments
from companion.store.log import Log
from companion.tournament.standings import standings
from tests.support.app import new_cup


def write_old_log(db, version):
    db.parent.mkdir()
    script = Path(__file__).parents[1] / "store" / f"format-{version}.sql"
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script.read_text("utf-8"))


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_log_is_read_untouched_and_then_upgraded(db, version):
    write_old_log(db, version)
    before = db.read_bytes()
    with Log(db, writing=False) as log:
        assert "Zoë" in [career.name for career in player_statistics(log).by_game[0].careers]
    assert db.read_bytes() == before
    with Log(db) as log:
        cup = new_cup(log, "lanes", "AB")
        assert Tournaments(log).find().id == cup.id


def test_a_tournament_of_format_2_keeps_its_standings(db):
    write_old_log(db, 2)
    with Log(db, writing=False) as log:
        state = Tournaments(log).find().state
    assert [(state.name(row.racer), row.place) for row in standings(state)] == [
        ("Zoë", 1),
        ("Cyd", 2),
        ("Dan", 3),
        ("Bob", None),
    ]

"""The copies that are kept beside the log."""

import errno
from datetime import date
from pathlib import Path

import pytest

from companion.app.records.tidying_games import list_games
from companion.app.tables.actions import ResumeGame
from companion.referee.actions import ThrowDice
from companion.store.backups import DAYS_KEPT, backups_of
from companion.store.errors import LogError
from companion.store.log import Log
from tests.support.app import speed_game
from tests.support.logs import every_row, play, write_old_log


@pytest.fixture
def calendar(monkeypatch):
    class Calendar:
        day = 1

        @classmethod
        def today(cls):
            return date(2026, 3, cls.day)

    monkeypatch.setattr("companion.store.connection.date", Calendar)
    return Calendar


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", refuse)


def games_in_each_copy(db):
    counts = {}
    for copy in sorted(backups_of(db)):
        with Log(copy, writing=False) as log:
            counts[copy.stem] = len(list_games(log).games)
    return counts


def test_one_copy_is_made_on_each_day_of_play_and_the_last_few_are_kept(db, calendar):
    with Log(db) as log:  # It stays open from day to day, as a server's does.
        for calendar.day in range(1, 11):
            play(log, speed_game(), ThrowDice((1, 2)))
            play(log, speed_game())
    days = range(11 - DAYS_KEPT, 11)
    assert games_in_each_copy(db) == {f"2026-03-{day:02}": 2 * (day - 1) for day in days}


def test_a_new_log_is_copied_when_it_is_closed_and_looking_makes_no_copy(db, calendar):
    with Log(db) as log:
        play(log, speed_game())
    calendar.day = 2
    with Log(db) as log:
        play(log, ResumeGame(1))
    assert games_in_each_copy(db) == {"2026-03-01": 1}


@pytest.mark.parametrize("version", [1, 2])
def test_a_log_is_copied_before_it_is_upgraded(db, version):
    write_old_log(db, version)
    before = every_row(db)
    for _ in range(2):
        with Log(db):
            pass
    (copy,) = backups_of(db)
    assert (copy.stem.endswith("before-upgrade"), every_row(copy)) == (True, before)
    assert every_row(db) != before


def test_with_no_room_for_a_copy_play_goes_on(db, full_disk):
    with Log(db) as log:
        play(log, speed_game(), ThrowDice((1, 2)))
    assert list(Path(f"{db}.backups").iterdir()) == []


def test_with_no_room_for_a_copy_there_is_no_upgrade(db, full_disk):
    write_old_log(db, 2)
    before = db.read_bytes()
    with pytest.raises(LogError, match="is full"):
        Log(db)
    assert db.read_bytes() == before

"""Plays, exports, merges and damages logs at random. No sound game may be lost."""

import re
from collections import Counter
from contextlib import ExitStack, closing, suppress
from datetime import datetime, timedelta
from itertools import count
from random import Random

import pytest

from companion.app.checking import check_log, repair_log
from companion.app.records.fairness import dice_statistics
from companion.app.records.players import player_statistics
from companion.app.records.tidying_games import list_games
from companion.app.tables.actions import JoinTournament, ResumeGame
from companion.app.tables.table import Input, Table, TableOptions
from companion.app.tables.unfinished import find_unfinished
from companion.app.tournaments import actions
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.app.transfer import Export
from companion.engine.errors import Refused
from companion.referee.actions import Redo, ThrowDice, Undo
from companion.store.log import Log
from tests.support.app import new_cup, speed_game
from tests.support.logs import copy, export_text, exported, import_text, play

PAGE = 4096


def seeds(quick, in_all):
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.slow) for n in range(quick, in_all))]


def play_a_little(log, first, rng):
    with closing(Table(log, TableOptions(seed=1))) as table:
        table.begin(first)
        for _ in range(rng.randrange(5)):
            throw = ThrowDice((rng.randint(1, 5), rng.randint(1, 5)))
            table.take(Input(rng.choices([throw, Undo(), Redo()], [8, 1, 1])[0]))


def act_at_random(log, rng):
    cups, games, luck = Tournaments(log).all(), log.game_ids(), rng.random()
    if luck < 0.1 or not cups:
        new_cup(log, rng.choice(["single", "round-robin"]), "ABCD")
    elif luck < 0.25 or not games:
        play_a_little(log, speed_game(laps=1, lap_length=rng.randint(7, 20)), rng)
    elif luck < 0.5:
        play_a_little(log, ResumeGame(rng.choice(games)), rng)
    elif luck < 0.85:
        play_a_little(log, JoinTournament(rng.choice(cups).id, race_at_once=True), rng)
    else:
        heat = rng.choice(list((cup := rng.choice(cups)).state.lineups.values()))
        recorded = actions.RecordHeat(heat, actions.finishing_order(heat, heat.racers[:1]))
        with suppress(Refused):
            change_tournament(cup, rng.choice([recorded, actions.RerunHeat(heat)]))


def histories(text):
    """Each game and each tournament as a list that only grows, whatever its UUID."""
    games = {one["uuid"]: [one["header"], *one["entries"]] for one in exported(text, "game")}
    cups = []
    for cup in exported(text, "tournament"):
        uuid = r'(?<="game":")[0-9a-f-]{36}'
        heats = [games[one] for one in re.findall(uuid, "".join(cup["decisions"]))]
        cups.append(([re.sub(uuid, "", body) for body in cup["decisions"]], heats))
    return list(games.values()), cups


def goes_on_from(later, earlier):
    return later[: len(earlier)] == earlier


def assert_holds_all_of(whole, part):
    (games, cups), (part_games, part_cups) = histories(whole), histories(part)
    for game in part_games:
        assert any(goes_on_from(one, game) for one in games)
    for rows, heats in part_cups:
        assert any(
            goes_on_from(own_rows, rows) and all(map(goes_on_from, own_heats, heats))
            for own_rows, own_heats in cups
        )


@pytest.mark.parametrize("seed", seeds(3, 12))
def test_merging_loses_nothing_and_comes_to_rest(seed):
    rng, outcomes = Random(seed), Counter()
    with ExitStack() as stack:
        logs = [stack.enter_context(Log(None)) for _ in range(3)]
        for _ in range(12):
            for _ in range(rng.randint(2, 6)):
                act_at_random(rng.choice(logs), rng)
            target, *sources = rng.sample(logs, rng.randint(2, 3))
            before, files = export_text(target), list(map(export_text, sources))
            outcomes += import_text(target, "".join(files))
            after = export_text(target)
            for earlier in (before, *files):
                assert_holds_all_of(after, earlier)
            assert {how for _, how in import_text(target, "".join(files))} <= {"known"}
            for game_id in target.game_ids():
                play(target, ResumeGame(game_id))
            assert export_text(target) == after
        one, other, _ = logs
        for _ in range(2):
            copy(one, other), copy(other, one)
        assert {how for _, how in copy(one, other) + copy(other, one)} == {"known"}
        assert all(check_log(log).is_sound for log in logs)
    assert len({how for _, how in outcomes}) >= 3


class TickingClock(datetime):
    seconds = count()

    @classmethod
    def now(cls, zone):
        return datetime(2026, 1, 1, tzinfo=zone) + timedelta(seconds=next(cls.seconds))


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a log with some dozen games, and its export."""
    path, rng = tmp_path_factory.mktemp("sound") / "log.db", Random(7)
    with pytest.MonkeyPatch.context() as patch, Log(path) as log, log.transaction():
        # With the same UUIDs and times in every run, a seed always hits the same row.
        patch.setattr("os.urandom", Random(1).randbytes)
        patch.setattr("companion.store.rows.datetime", TickingClock)
        for _ in range(90):
            act_at_random(log, rng)
    with Log(path, writing=False) as log:
        text = export_text(log)
    return path.read_bytes(), text


def damage_at_random(data, rng):
    """Returns the damaged bytes, and the pages that were hit. The first page has its own test."""
    data, page, luck = bytearray(data), rng.randrange(1, len(data) // PAGE), rng.random()
    if luck < 0.1:
        page = max(page, len(data) // PAGE - 3)
        return data[: page * PAGE], range(page, len(data) // PAGE)
    if luck < 0.3:
        data[page * PAGE : (page + 1) * PAGE] = rng.choice([bytes, rng.randbytes])(PAGE)
    else:  # Much of a page is empty, so most hits are aimed at its start and its end.
        offset = rng.choice([rng.randrange(24), PAGE - 1 - rng.randrange(80), rng.randrange(PAGE)])
        data[page * PAGE + offset] ^= 1 << rng.randrange(8)
    return data, [page]


def contents(text):
    """A tournament is known by its rows, since it goes on even if its UUID is damaged."""
    cups = [{"decisions": one["decisions"]} for one in exported(text, "tournament")]
    return exported(text, "game") + cups


def has_rows_on(pages, data, record):
    """Whether a page holds something of this game or tournament."""
    marks = [body[:40] for body in record.get("decisions", ())] or [record["uuid"]]
    for entry in record.get("entries", ()):
        marks += filter(None, [entry[1], entry[8]])
    marks += [player for _, player in record.get("seats", ())]
    hit = b"".join(data[page * PAGE : (page + 1) * PAGE] for page in pages)
    return any(mark.encode() in hit for mark in marks)


@pytest.mark.parametrize("seed", seeds(1, 6))
def test_damage_costs_only_what_it_hits_and_that_is_named(seed, sound, tmp_path):
    (data, text), rng, losses = sound, Random(seed), 0
    everything = contents(text)
    for attempt in range(15):
        damaged, pages = damage_at_random(data, rng)
        (path := tmp_path / f"{attempt}.db").write_bytes(damaged)
        with Log(path, writing=False) as log:
            list_games(log), player_statistics(log), dice_statistics(log)
            rescued = "".join((export := Export(log)).lines())
        kept = contents(rescued)
        lost = [record for record in everything if record not in kept]
        assert [record for record in kept if record not in everything] == []
        assert len(export.left_out) >= len(lost)
        is_inner_page = any(data[page * PAGE] == 5 for page in pages)  # It leads to other pages.
        assert is_inner_page or all(has_rows_on(pages, data, record) for record in lost)
        losses += bool(lost)

        with Log(path, writing=False) as log:
            findings = check_log(log)
        assert set(map(str, findings.damaged)) == set(map(str, export.left_out))
        if not findings.has_sound_pages:
            repair_log(path)
        with Log(path) as log:
            assert check_log(log).has_sound_pages
            assert export_text(log) == rescued
            for offer in find_unfinished(log):
                play(log, offer.action)
            play(log, speed_game(), ThrowDice((3, 4)))
            import_text(log, text)
            games = [[one["header"], *one["entries"]] for one in exported(export_text(log), "game")]
            assert all(game in games for game in histories(text)[0])
    assert losses

"""Starting and resuming games."""

from contextlib import closing

import pytest

from companion.app.games import new_setup
from companion.app.records.tidying_games import list_games
from companion.app.tables.actions import ResumeGame, StartGame
from companion.app.tables.table import Table, TableOptions
from companion.catalogue import find_game
from companion.engine.errors import Refused
from companion.referee.actions import Play
from companion.ui.text.moves import read_answers
from tests.support.app import do
from tests.support.bmx import BMX


def answer(table, lines):
    for line in lines:
        do(table, Play(read_answers(table.referee.match, line)))


@pytest.mark.parametrize(
    ("game", "names", "given", "reason"),
    [
        ("bmx", "", {"bots": "5"}, "from 0 to 4"),
        ("ideas", "A", {"ideas": "0"}, "ideas"),
        ("ideas", "A", {"milestones": "1000:18,5000:12,10000:24"}, "milestones"),
        ("ideas", "ABCDEFG", {}, "1 to 6 players"),
        ("space-race", "AB", {"ships_to_finish": "3"}, "use 2 at most"),
        ("space-race", "A", {}, "2 to 6 players"),
    ],
)
def test_a_bad_start_logs_nothing(log, game, names, given, reason):
    with pytest.raises(Refused, match=reason):
        Table(log).begin(StartGame(new_setup(find_game(game), list(names), given)))
    assert list_games(log) == ([], [])


@pytest.mark.parametrize(
    ("bot_dice", "before", "after", "asked"),
    [
        ("players", ["4"], [], "Red bot"),
        ("players", ["4", "3", "0"], ["2"], "Red bot"),
        ("computer", ["4", "0"], ["2"], "Weather"),
    ],
)
def test_a_resumed_race_keeps_the_dice_that_its_bots_had(log, bot_dice, before, after, asked):
    with closing(Table(log, TableOptions(bot_dice, seed=1))) as table:
        table.begin(StartGame(new_setup(BMX, ["Ann"], {"bots": 1})))
        answer(table, before)
    table = Table(log)
    table.begin(ResumeGame())
    answer(table, after)
    assert table.view.game.prompt.who == asked

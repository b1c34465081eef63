"""Tokens on one line, doubts, hidden bags, corrections by hand, and bots without a track."""

import json
from itertools import permutations

import pytest

from adapters.device import KeyPress, Presence, Sender, Throw
from companion.referee.views import view_of
from companion.ui.cli.output.json_lines import status_record
from companion.ui.terminal.scene import Scene
from companion.ui.terminal.screen import lay_out
from tests.support.bmx import race, spaces
from tests.support.tables import reloaded, words


@pytest.fixture
def table(log):
    return race(log, "Ann", "Ben", slipstream=0)


def press(table, key):
    return table.signal(KeyPress(Sender("tray:t"), key))


@pytest.mark.parametrize("line", ["4 3", "43", "4,3", "Ann 4 Ben 3", "ben 3, ann: 4", "Ben 3 4"])
def test_all_tokens_on_one_line_are_one_undo(table, line):
    table.type(line)
    assert (spaces(table), table.view.moves) == ([4, 3], 2)
    table.type("undo")
    assert table.view.moves == 0


def test_a_line_holds_two_tokens_for_whoever_is_downhill(log):
    table = race(log, "Ann", "Ben", "Cy", start_positions=[9, 8, 1], downhill_spaces=[8])
    table.type("1 4+5 2")
    assert spaces(table) == [10, 17, 3]


@pytest.mark.parametrize("line", ["6", "0", "4 7", "4 3 2", "x", "roll", "6!", "Ann 4 Ann 3"])
def test_what_is_no_token_changes_nothing(table, line):
    assert "insist" not in table.refused(line)
    assert "Nothing has been questioned" in table.refused("insist")


@pytest.mark.parametrize("insisting", ["insist", "5 1!"])
def test_a_token_that_cannot_be_in_the_bag_is_questioned_and_the_table_may_insist(table, insisting):
    table.type("5 2", "5 2")
    bag = table.facts("bag")[0]
    assert table.view.prompt.options == ("1", "2", "3", "4")
    assert "cannot give 5: type insist" in table.refused("5 1")
    table.type(insisting)
    assert (spaces(table), table.facts("bag")[0]) == ([15, 5], (1, *bag))
    assert view_of(reloaded(table.match)) == table.view


def test_a_doubt_about_the_second_token_of_a_line_and_in_a_fix(table):
    table.type("1 5", "2 5")
    assert "Ben's bag" in table.refused("3 5")
    table.type("3 4")
    assert "Ben's bag" in table.refused("fix last 5")
    table.type("insist")
    assert spaces(table) == [6, 15]


def test_a_doubt_is_forgotten_once_the_game_moves_on(table):
    table.type("5 2", "5 2")
    table.refused("5")
    table.type("4")
    assert "Nothing has been questioned" in table.refused("insist")


def test_the_keypad_gives_tokens_and_the_weather_and_insists(log):
    table = race(log, "Ann")
    assert [press(table, key) for key in ("5", "0", "5", "2", "5", "action")] == [
        *["saved"] * 4,
        "refused",
        "saved",
    ]
    assert spaces(table) == [15]


def test_a_fix_of_a_token_replays_the_bots_throws_and_the_weather(log):
    table = race(log, "Ann", bots=1)
    table.type("3", "4", "0", "2", "2", "1")
    assert "Put Ann on space 7" in table.type("fix 1 5")
    assert (spaces(table), table.view.moves) == ([7, 6], 6)


@pytest.mark.parametrize(
    ("bot_dice", "bots_roll", "has_tray", "asked"),
    [
        ("auto", True, False, "Weather"),
        ("auto", True, True, "Red bot"),
        ("auto", False, False, "Red bot"),
        ("table", True, False, "Red bot"),
        ("computer", False, True, "Weather"),
    ],
)
def test_who_throws_for_a_bot(log, bot_dice, bots_roll, has_tray, asked):
    table = race(log, "Ann", bots=1, bot_dice=bot_dice, bots_roll=bots_roll)
    table.signal(Presence(has_tray, ""))
    table.type("3")
    assert table.view.prompt.who == asked
    table.type("undo")
    assert table.view.moves == 0


def test_a_trays_throw_moves_a_bot_and_is_no_token(log):
    table = race(log, "Ann", bots=1)
    throw = Throw(Sender("tray:t"), (4,))
    assert table.signal(throw) == "refused"
    table.type("1")
    table.signal(throw)
    assert spaces(table) == [1, 4]


class TestBagsOfTheComputer:
    @pytest.fixture
    def table(self, log):
        return race(log, "Ann", "Ben", bags="computer", slipstream=0)

    def hand(self, table, whose=""):
        return [int(word) for word in table.type(f"look {whose}").split() if word.isdigit()]

    def public(self, table):
        screen = lay_out(Scene(table.report).after(table.report), 80, 24)
        status = status_record(table.view)
        del status["id"], status["prompt"]["id"]
        lines = [line.plain for line in screen.lines[1:]]
        return json.dumps(status), words(table.report), lines, table.type("moves")

    def test_a_letter_plays_the_token_that_only_its_player_saw(self, table):
        ann, ben = self.hand(table), self.hand(table, "ben")
        assert table.type("") == table.type("look Ann")
        table.type("c", "a")
        assert spaces(table) == [ann[2], ben[0]]

    def test_nothing_public_depends_on_the_hands_or_the_choice(self, log):
        seen, hands = [], set()
        for seed, letter in enumerate("abc"):
            table = race(log, "Ann", "Ben", bags="computer", seed=seed)
            hands.add(tuple(self.hand(table)))
            table.type(letter)
            seen.append(self.public(table))
        assert len(hands) == 3
        assert all(one == other for one, other in permutations(seen, 2))

    def test_a_fix_does_not_tell_whether_a_guess_was_right(self, table):
        table.type("b")
        assert table.type("fix last b") == table.type("fix last c")

    def test_undo_draws_the_same_hands(self, table):
        table.type("a", "a")
        drawn = self.hand(table)
        table.type("undo", "a")
        assert self.hand(table) == drawn

    def test_downhill_two_letters_are_played(self, log):
        table = race(log, "Ann", bags="computer", start_positions=[8], downhill_spaces=[8])
        first, _, third = self.hand(table)
        assert press(table, "79") == "saved"
        assert spaces(table) == [8 + first + third]


@pytest.mark.parametrize(
    ("line", "position"),
    [
        ("place Ann 12", 40),
        ("place Ann on space 27", 27),
        ("place a 12 lap 1", 12),
        ("place Ann 45", 45),
        ("place 1 +2", 32),
        ("place Ann -1", 29),
        ("place Ann at -1", -1),
        ("place Ann 0", 0),
    ],
)
def test_place_is_logged_and_undone(log, line, position):
    table = race(log, "Ann", laps=2)
    table.type("place Ann 30", line)
    assert spaces(table) == [position]
    assert view_of(reloaded(table.match)) == table.view
    assert "Put Ann on space 2 in lap 2" in table.type("undo")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("place red 0", "first place Ann or Ben elsewhere"),
        ("place Ann 29", "Only a move can finish"),
        ("place Ann -11", "too far behind"),
        ("place Zed 3", 'no "Zed"'),
        ("place Ann", "like this"),
        ("tokens Ann -1", "has only 0"),
        ("tokens Ann 100", "0 to 99"),
    ],
)
def test_a_bad_correction_changes_nothing(log, line, reason):
    assert reason in race(log, "Ann", "Ben", bots=1).refused(line)


def test_place_puts_a_bike_behind_the_one_that_is_there(table):
    table.type("place Ann 0")
    assert table.facts("lane") == [2, 1]


def test_tokens_sets_what_a_bag_holds_and_can_be_undone(table):
    table.type("tokens Ann 3", "tokens Ann -1")
    assert (table.facts("exhaustion"), table.facts("bag")[0].count(1)) == ([2, 0], 4)
    table.type("undo", "undo")
    assert table.facts("exhaustion") == [0, 0]


def test_a_choice_that_no_longer_fits_the_ground_is_asked_again(log):
    table = race(log, "Ann", "Ben", downhill_spaces=[8])
    table.type("4", "place Ann 3")
    assert table.view.prompt.who == "Ben"
    assert "Ann has to choose again" in table.type("place Ann 8")
    assert (table.view.prompt.who, table.view.prompt.kind) == ("Ann", "pick")


class TestBotsOnly:
    @pytest.fixture
    def table(self, log):
        return race(log, "Ann", "Ben", bots_only=True, bots_roll=True)

    def test_it_fills_the_field_asks_no_tokens_and_throws_nothing_unasked(self, table):
        assert (table.facts("bot"), table.view.moves) == ([True, True], 0)
        assert (table.view.prompt.who, table.view.board.road) == ("Red bot", None)

    def test_each_bot_throws_once_a_round_in_any_order(self, table):
        table.type("yellow 4")
        assert "Red bot's turn" in table.refused("yellow 4")
        table.type("2")
        assert (table.facts("speed"), table.view.board.facts["round"]) == ([2, 4], 2)
        table.type("5", "other")
        assert (table.facts("speed"), table.view.prompt.who) == ([2, 5], "Red bot")

    @pytest.mark.parametrize(
        ("line", "tokens"),
        [
            ("tired yellow", [0, 1]),
            ("tired r y", [1, 1]),
            ("tired all", [1, 1]),
            ("tired Red bot and 2", [1, 1]),
        ],
    )
    def test_it_is_told_who_is_tired(self, table, line, tokens):
        table.type(line)
        assert table.facts("exhaustion") == tokens

    def test_the_ground_holds_for_one_move_of_one_bot(self, table):
        assert "if it is, report downhill first" in table.refused("5 5")
        table.type("puddle yellow", "downhill")
        assert "already" in table.refused("downhill")
        table.type("5 5", "5")
        assert table.facts("speed") == [10, 3]
        table.type("5", "5")
        assert table.facts("speed") == [5, 5]

    def test_auto_makes_one_move_at_a_time(self, table):
        table.type("auto all")
        assert table.view.moves == 1

    @pytest.mark.parametrize(("line", "winners"), [("finish ben", ("Ben",)), ("finish", ())])
    def test_the_table_says_when_it_is_over(self, table, line, winners):
        table.type(line)
        assert table.view.outcome.winners == winners
        assert table.match.log.saved_game(table.match.id).result.outcome.winners == winners


@pytest.mark.parametrize("line", ["4+5 3", "4 + 5, 3"])
def test_a_plus_sign_never_joins_two_riders_tokens(log, line):
    table = race(log, "Ann", "Ben", start_positions=[1, 8], downhill_spaces=[8])
    table.refused(line)
    assert "does not fit Ben" in table.refused("4 5")


def test_each_doubt_on_a_line_is_insisted_on_by_itself(table):
    table.type("5 5", "5 5")
    assert "Ann's bag" in table.refused("5 5")
    assert "Ben's bag" in table.refused("insist")
    table.type("insist")
    assert spaces(table) == [15, 15]


def test_the_keypad_gives_everybodys_tokens_at_once(table):
    press(table, "43")
    assert spaces(table) == [4, 3]


@pytest.mark.parametrize("line", ["other", "fix 1 5 5 4"])
def test_a_hidden_choice_is_nobody_elses_and_a_hidden_draw_stands(log, line):
    table = race(log, "Ann", "Ben", bags="computer")
    table.type("a")
    assert "cannot be" in table.refused(line)

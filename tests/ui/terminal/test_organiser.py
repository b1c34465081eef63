"""The organiser's screen between two heats, in the real program on a pty."""

import signal

import pytest

from companion.app.tournaments import actions
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.tournament.standings import standings
from tests.support.app import finish_by_hand, new_cup
from tests.support.processes import run

CTRL_C = "\x03"
NAMES = ("Ann", "Bob", "Cyd", "Dan", "Eve", "Fay")


@pytest.fixture
def cup(log):
    return new_cup(log, "lanes", NAMES, lanes=3)


@pytest.fixture
def screen(cup, terminal):
    screen = terminal("tournament", rows=50)
    screen.shows("Heat 1:", "q quit")
    return screen


def names_in(cup):
    return [racer.name for racer in cup.state.racers]


def assert_leaves_cleanly(screen):
    assert (screen.exit_status(), screen.is_restored) == (0, True)
    assert "The tournament is saved" in screen.text


def test_a_adds_a_racer_and_enter_alone_goes_back(cup, screen):
    screen.press("a", "Who has arrived?")
    screen.answer("\r", "Heat 1:", "q quit")
    assert names_in(cup) == list(NAMES)
    screen.press("a", "Who has arrived?")
    screen.answer("Zoë Q\r", "Added Zoë Q.", "q quit")
    assert names_in(cup) == [*NAMES, "Zoë Q"]
    screen.press("q")
    assert_leaves_cleanly(screen)


def test_d_drops_a_racer_and_refuses_an_unknown_name(cup, screen):
    screen.press("d", "Who is leaving?")
    screen.answer("Zed\r", 'no racer "Zed"', "q quit")
    assert not cup.state.withdrawn
    screen.press("d", "Who is leaving?")
    screen.answer("bob\r", "Withdrew Bob.", "q quit")
    assert set(cup.state.withdrawn) == {1}


def test_f_cuts_to_the_final_and_0_goes_back(cup, screen):
    screen.press("f", "How many go to the final?")
    screen.answer("many\r", "Type a number from 0")
    screen.answer("0\r", "Heat 1:", "q quit")
    assert not cup.state.rules.final
    screen.press("f", "How many go to the final?")
    screen.answer("3\r", "Nobody has raced yet", "q quit")
    screen.press("1", "Which lane came 2nd?")
    screen.answer("2", "Recorded heat 1", "q quit")
    screen.press("f", "How many go to the final?")
    screen.answer("3\r", "The best 3 go to the final.", "q quit")
    assert cup.state.rules.final == 3


def test_s_shows_the_standings_and_calls_the_same_heat_again(cup, screen):
    table = " ".join(run("tournament", "standings").out.split())
    assert all(name in table for name in NAMES)
    screen.press("s", "Heat 1:", "q quit")
    assert table in screen.text
    assert not cup.state.runs


@pytest.mark.parametrize(("keys", "lanes"), [("3", [[2], [3], [1]]), ("\r", [[2], [1, 3]])])
def test_the_finishing_order_of_three_lanes(cup, screen, keys, lanes):
    screen.press("2", "Which lane came 2nd?")
    screen.asks()
    screen.answer("24" + keys, "Recorded heat 1", "Heat 2:")  # Lane 2 has won, and there is no 4.
    heat = cup.state.lineups[1]
    assert [[heat.racers.index(racer) + 1 for racer in tied] for tied in heat.run.places] == lanes


def test_a_half_typed_name_survives_a_change_by_another_program(cup, screen):
    screen.press("a", "Who has arrived?")
    screen.asks()
    screen.keys("Wilhel")
    screen.asks("> Wilhel")
    change_tournament(cup, actions.PostponeHeat(cup.state.lineups[3]))
    screen.shows("The tournament has changed.")
    screen.asks("> Wilhel")
    screen.answer("mina\r", "Added Wilhelmina.")
    assert names_in(cup) == [*NAMES, "Wilhelmina"]


def test_it_shows_by_itself_that_its_heat_was_redrawn(cup, screen):
    run("tournament", "drop", cup.state.name(cup.state.lineups[1].racers[0]))
    first, second, _ = map(cup.state.name, cup.state.queue()[0].racers)
    screen.shows("has just been changed", f"Lane 1: {first} Lane 2: {second}")


def test_a_held_key_records_nothing(cup, terminal):
    screen = terminal("tournament", keys_are_held=True)
    screen.shows("q quit")
    screen.asks()
    screen.keys("1" * 60 + CTRL_C)
    assert_leaves_cleanly(screen)
    assert "Which lane" not in screen.text
    assert not cup.state.runs


@pytest.mark.parametrize(
    ("key", "question", "prompt", "typed"),
    [
        ("s", "q quit", ">", ""),
        ("a", "Who has arrived?", ">", "Zo"),
        ("d", "Who is leaving?", ">", "Bob"),
        ("f", "How many go to the final?", "[2] >", "3"),
        ("1", "Which lane came 2nd?", ">", ""),
    ],
    ids=list("sadf1"),
)
def test_ctrl_c_at_a_question_changes_nothing(cup, screen, key, question, prompt, typed):
    before = cup.state
    screen.press(key, question)
    screen.asks(prompt)
    screen.keys(typed)
    screen.asks(f"{prompt} {typed}".strip())
    assert not screen.is_restored
    screen.keys(CTRL_C)
    assert_leaves_cleanly(screen)
    assert cup.state is before


@pytest.mark.parametrize("stop", [CTRL_C, "\x04", signal.SIGTERM])
def test_leaving_at_the_call_of_a_heat_restores_the_terminal(screen, stop):
    screen.asks()
    if isinstance(stop, str):
        screen.keys(stop)
    else:
        screen.process.send_signal(stop)
    assert_leaves_cleanly(screen)


def test_a_party_from_bare_companion_through_a_power_cut(log, terminal):
    party = terminal("--dice=typed", rows=40)
    party.shows("Which game?")
    party.enter("party", "Which race?")
    party.enter("", "Who is racing?")
    party.enter("Mia, Tom, Ana", "3 racers: Mia, Tom and Ana.", "How many minutes")
    party.enter("8", "How many dashes")
    party.enter("4", "against everybody else", "Shall we start?")
    party.enter("", "Heat 1:", "Enter: race")
    party.press("l", "Heat 1 will be raced later.", "Heat 2:")
    party.press("\r")
    party.shows("throw 2 dice")
    party.enter("1 2", "move 3")
    party.process.kill()
    party.process.wait()

    party = terminal("--dice=typed", rows=40)
    party.shows("Carry on with the tournament?")
    party.enter("", "It was interrupted.", "1 before the line, 3 ahead of")
    party.press("\r")
    party.shows("throw 2 dice")
    party.enter("6 5", "is in the standings", "On deck:")
    party.press("\r", "Heat 3:")
    party.press("1", "Recorded heat 3")
    party.press("u", "Took back heat 3")
    cup = Tournaments(log).find()
    while cup.state.heats_left:
        party.press("1", "Recorded heat", "q quit")
    party.shows("Is the champion!", "1st:", "2nd:", "3rd:")
    party.press("q")
    assert (party.exit_status(), party.is_restored) == (0, True)


def test_a_latecomer_is_asked_about_a_slip_a_number_and_a_group(log, terminal):
    run("games", "add", "speed", "David", "Dad")
    run("tournament", "new", "Derby", "Ann", "Bob", "--number=1", "--number=2", "--group=Wolf")
    screen = terminal("tournament", rows=50)
    screen.shows("Lane 1: #", "q quit")
    screen.press("a", "Who has arrived?")
    screen.answer("Davd\r", "Do you mean David?")
    screen.answer("yes\r", "Which number?")
    screen.answer("7\r", "Which group?")
    screen.answer("Bear\r", 'There is no group "Bear"', "Go ahead?")
    assert len(Tournaments(log).find().state.racers) == 2
    screen.answer("yes\r", "Added #7 David (Bear).")


def test_r_races_off_a_tie(log, terminal):
    cup = finish_by_hand(new_cup(log, "lanes", "ABC"), list)
    screen = terminal("tournament", rows=50)
    screen.shows("Shares first place!", "r: race off the tie between")
    screen.press("r", "race-off for a medal", "q quit")
    while cup.state.heats_left:
        screen.press("1", "Recorded heat", "q quit")
    assert [row.place for row in standings(cup.state)] == [1, 2, 3]


def test_undo_puts_back_a_heat_and_a_heat_has_no_rematch(log, terminal):
    cup = new_cup(log, "single", "ABCD")
    screen = terminal("tournament", "next", "--dice=typed", rows=50)
    screen.shows("heat 1", "throw 2 dice")
    screen.enter("undo", "Heat 1 is put back", "q quit")
    assert cup.state.lineups[1].status == "ready"
    screen.press("\r")
    screen.shows("throw 2 dice")
    screen.enter("5 5", "move 10")
    screen.enter("1 1", "is in the standings")
    screen.enter("rematch", "has no rematch")
    assert cup.state.lineups[2].status == "ready"

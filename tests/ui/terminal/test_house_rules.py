"""House rules in the guided start."""

from companion.app.rule_books import all_books
from tests.support.processes import records, run


def converse(session, *pairs):
    for shown, line in pairs:
        session.shows(shown)
        session.keys(f"{line}\r")


def cars():
    rows = records(run("show", "--json"))[0]["rows"]
    return [(row["name"], row["dice"], row["steps"]) for row in rows]


def test_rules_are_chosen_evened_out_saved_and_chosen_again(terminal):
    names = [("car 1?", "Dad"), ("car 2?", "Mia"), ("Another car?", "no")]
    session = terminal("--dice=typed", rows=60)
    converse(
        session,
        ("Which game?", "speed"),
        *names,
        ("For house rules, type house", "house"),
        ("House rules come last", "2"),
        ("How many dashes", "28"),
        ("It is even", "dice 7"),
        ("The setting dice cannot be", "dice 3,2"),
        ("Dad is favoured", "list"),
        ("Are there pit stops?", "3"),
        ("Mia is favoured", "save Ours"),
        ('Saved the rule book "Ours"', "done"),
        ("Mia, throw 2 dice", "quit"),
    )
    session.shows("is saved")
    assert cars() == [("Dad", 3, 0), ("Mia", 2, 21)]
    converse(
        session := terminal("play", "speed", "--dice=typed", rows=60),
        ("car 1?", "Mia"),
        ("car 2?", "Tom"),
        ("Another car?", "no"),
        ("Which rule book?", "ours"),
        ("How many laps?", "2"),
        ("How many dashes", "28"),
        ("Mia is favoured", "save ours"),
        ("To replace it, type save ours!", "save ours!"),
        ("Saved the rule book", "done"),
        ("Mia, throw 2 dice", "quit"),
    )
    session.shows("is saved")
    assert cars() == [("Mia", 2, 21), ("Tom", 2, 0)]
    assert len(all_books().books) == 1


def test_a_party_is_evened_out_for_the_laps_that_it_will_have(terminal):
    session = terminal("--dice=typed", rows=60)
    converse(
        session,
        ("Which game?", "party"),
        ("Which race?", "speed"),
        ("Who is racing?", "Dad, Mia"),
        ("How many minutes", "60"),
        ("How many dashes", "house"),
        ("House rules come last", "28"),
        ("nobody is favoured", "dice=Dad:3"),
        ("Dad is favoured", "1"),
        ("It is even", "done"),
        ("of 2 laps", "yes"),
    )
    session.shows("Heat 1")
    session.press("q", "is saved")
    run("tournament", "next")
    assert sorted(cars()) == [("Dad", 3, 0), ("Mia", 2, 16)]

"""Roster files at the command line: refusals that name the way out, and questions at a keyboard."""

import csv
import re
import shutil

import pytest

from tests.support.processes import records, run
from tests.support.rosters import FILES, workbook

FORM = (
    "Aika,Huoltaja,Etu,Suku,Ryhmä,Kilpa\n"
    "10.1.2026 18:02,Rita Moss,Ada,Moss,Otters,7\n"
    "11.1.2026 19:40,Omar Pike,Ben,Pike,Ravens,8\n"
)
NEW = ("tournament", "new", "Cup", "--roster")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, pytestconfig):
    shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "form.csv").write_text(FORM, "utf-8")
    (tmp_path / "dens.xlsx").write_bytes(workbook(Wolves="Ada\nBen", Bears="Cleo\nDev"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))


def roster():
    return list(csv.reader(run("tournament", "export", "--what=roster").out.splitlines()))[1:]


def test_with_nobody_to_ask_it_refuses_and_names_the_candidates(db):
    done = run(*NEW, "form.csv", "--json")
    assert (done.returncode, records(done)[0]["code"], db.exists()) == (2, "which_columns", False)
    assert 'column 2 "Huoltaja" (Rita Moss), column 3 "Etu" (Ada)' in done.err
    assert "--name-column" in done.err
    chosen = ("--name-column", "Etu", "--name-column=4", "--group-column=Ryhmä")
    (schedule,) = records(run(*NEW, "form.csv", *chosen, "--json"))
    assert schedule["roster"][1] == {
        "name": "Ben Pike",
        "number": "8",
        "group": "Ravens",
        "car": "",
    }


def test_sheets_are_chosen_for_a_new_tournament_and_for_late_arrivals():
    done = run(*NEW, "dens.xlsx")
    assert done.returncode == 2
    assert 'the sheet "Wolves" or "Bears". Choose with --sheet' in done.err
    run(*NEW, "dens.xlsx", "--sheet", "Bears")
    run("tournament", "add", "--roster=dens.xlsx", "--sheet=1", "--skip-lines=2")
    assert [row[0] for row in roster()] == ["Cleo", "Dev", "Ada"]


def test_what_was_read_is_shown_as_a_table_and_cars_come_back_from_an_export():
    lines = run(*NEW, "car-names.csv").out.splitlines()
    assert lines[:3] == [
        "3 racers:",
        "  Line  Name       Number  Group  Car",
        "  2     Ada Moss   11             Blue Comet",
    ]
    run("tournament", "export", "--what=roster", "-o", "again.csv")
    run(*NEW, "again.csv")
    assert roster()[2] == ["Cleo Ruiz", "13", "", "Night Owl"]


def test_a_guessed_encoding_is_named_with_the_way_to_change_it():
    done = run(*NEW, "czech-cp1250.csv")
    assert "is a guess" in done.out
    assert "give --encoding, such as" in done.out
    assert 'cp1250 for "Tomáš Černý"' in done.out
    run(*NEW, "czech-cp1250.csv", "--encoding=cp1250")
    assert roster()[0][0] == "Jiří Dvořák"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("--roster=form.csv", "--skip-lines=two"), "names no lines"),
        (("--roster=form.csv", "--sheet=1"), "has no sheets"),
        (("A", "B", "--name-column=1"), "--name-column needs --roster"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(arguments, reason):
    done = run("tournament", "new", "Cup", *arguments)
    assert (done.returncode, reason in done.err) == (2, True)


def answer(session, *questions_and_answers):
    for question, line in questions_and_answers:
        session.shows(question)
        session.enter(line)


def test_at_a_keyboard_it_shows_the_first_rows_and_asks_for_each_column(terminal):
    session = terminal(*NEW, "form.csv")
    session.shows("Rita Moss")
    answer(
        session,
        ("racers' names?", "3 4"),
        ("their numbers?", ""),
        ("their groups?", "5"),
        ("their cars' names?", ""),
        ("Are these the racers?", ""),
    )
    session.shows("This is tournament 1")
    assert roster() == [["Ada Moss", "7", "Otters"], ["Ben Pike", "8", "Ravens"]]


def test_at_a_keyboard_wrong_letters_are_put_right_by_picking_a_spelling(terminal):
    session = terminal(*NEW, "czech-cp1250.csv")
    answer(session, ("Are these the racers?", "no"), ("What is wrong?", "letters"))
    session.shows("Which is right?")
    session.shows("cp1250")
    session.enter(re.search(r"(\d) Tomáš Černý cp1250", session.text)[1])
    answer(session, ("Jiří Dvořák", "yes"))
    session.shows("This is tournament 1")
    assert roster()[0][0] == "Jiří Dvořák"


def test_at_a_keyboard_an_answer_that_leaves_nobody_starts_the_questions_again(terminal):
    session = terminal(*NEW, "start-numbers.csv", rows=60)
    answer(
        session,
        ("Are these the racers?", "no"),
        ("What is wrong?", "lines"),
        ("should be left out?", "1-9"),
        ("are racers?", ""),
    )
    session.shows("has no names", "start again")
    session.answer("\r", "Are these the racers?")
    session.enter("yes", "This is tournament 1")

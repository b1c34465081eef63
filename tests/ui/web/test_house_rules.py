"""House rules, rule books and comparisons on a phone."""

import re

import pytest
from playwright.sync_api import expect

from companion.app.rule_books import all_books
from tests.support.processes import records, run
from tests.ui.web.browsing import (
    add_players,
    answer,
    asks,
    facts,
    follow,
    look,
    open_house_rules,
    open_move,
    settled,
    shows,
    start_game,
    take_seat,
    tap,
    tap_start_of,
)

PITS = "Yes: miss a throw, and a blown engine is repaired"


@pytest.fixture
def form(serve, visit):
    phone = visit(f"{serve('serve').remote}/new")
    add_players(phone, "Dad", "Mia")
    open_house_rules(phone)
    return phone


def test_the_form_says_who_is_favoured_and_gives_the_child_two_in_three(form):
    verdict = form.locator(".verdict")
    expect(verdict).to_contain_text("It is even")
    tap(form, "Dice of a sound engine for Dad: more", PITS)
    expect(verdict).to_contain_text("Dad is favoured")
    expect(verdict).to_be_in_viewport()
    look("house-rules", form)
    tap_start_of(form, "Two in three for Mia")
    expect(verdict).to_contain_text(re.compile(r"Mia is favoured: Dad 3\d.\d% and Mia 6[4-9]"))
    tap(form, "Move Mia up")
    start_game(form)
    shows(form, "give Mia a head start")
    assert (facts("name"), facts("dice"), facts("steps")[1]) == (["Mia", "Dad"], [2, 3], 0)


def test_a_larger_field_is_estimated_when_asked(form):
    add_players(form, "Tom")
    tap(form, "Is it fair?")
    expect(form.locator(".verdict")).to_contain_text("estimated from simulated games")


def test_a_rule_book_is_saved_passed_on_and_chosen_again(form):
    tap(form, "Nitros for Mia: more")
    settled(form)
    form.get_by_label("The rule book's name").fill("<b>Ours")
    tap(form, "Save")
    shows(form, "They are saved as <b>Ours")
    look("rule-book", form)
    with form.expect_download() as downloading:
        form.get_by_role("link", name="Pass it on as a file").click()
    assert downloading.value.suggested_filename == "b-ours.toml"
    assert records(run("rules", "--json"))[0]["settings"] == {"nitros": {"Mia": 2}}
    tap(form, "Delete it", "Yes, go ahead", "Back to the usual rules")
    expect(form.locator(".verdict")).to_contain_text("It is even")
    assert not all_books().books
    form.get_by_label("Read a rules file").set_input_files(downloading.value.path())
    expect(form.locator(".verdict")).to_contain_text("Mia is favoured")
    tap(form, "Save", "The usual rules", "<b>Ours")
    start_game(form)
    assert facts("nitros") == [1, 2]


def test_a_tables_own_link_cannot_change_a_rule_book(serve):
    table = serve("serve")
    draft = {"game_key": "speed", "book_name": "Mine"}
    path = f"{table.links_of(2)[0]}/new/change"
    assert table.post(path, what="save_book", draft=draft)[0] == 403
    assert not all_books().books


def test_a_phone_makes_a_pit_stop_and_overrules_the_referee(serve, visit):
    table = serve(
        "play",
        "speed",
        "Mia",
        "Tom",
        "Al",
        "--set=pit=yes",
        "--set=order=fixed",
        "--set=dice=4,2,2",
    )
    phone, tv = visit(table.remote), visit(table.watch)
    tap(phone, "Nitro", "Yes", "1", "2", "3", "4")
    look("five-dice", phone)
    tap(phone, "5")
    shows(tv, "move 15")
    look("five-dice-thrown", phone, tv)
    table.play("undo", "undo", "6 6 1 1", "1 2", "1 2")
    asks(phone, "or pit")
    look("pit", phone, tv)
    tap(phone, "Pit stop", "Yes")
    asks(phone, "Tom")
    take_seat(phone, "Tom")
    tap(phone, "Tom")
    look("overrules", phone)
    tap(phone, "New name")
    phone.get_by_label("Name", exact=True).fill("<i>Bolt")
    look("new-name", phone)
    tap(phone, "Done")
    expect(phone.locator(".seat")).to_have_text("<i>Bolt")
    tap(phone, "<i>Bolt", "Set nitros", "3")
    shows(tv, "now has 3 nitros")
    tap(phone, "Mia", "Blow the engine", "Yes")
    shows(tv, "engine is now blown")
    tap(phone, "More", "Change the laps", "3")
    shows(tv, "3 laps of 28")
    tap(phone, "Al", "Retire", "Yes")
    shows(tv, "Al retires")
    answer(phone, "Bolt", "2", "3")
    asks(tv, "Mia")
    look("overruled", phone, tv)
    assert [facts(key) for key in ("nitros", "retired")] == [[1, 3, 1], [False, False, True]]
    open_move(phone, 2)
    tap(phone, "5", "5")
    shows(phone, "Bolt")


def test_a_partys_racers_have_their_own_rules(serve, visit):
    phone = visit(f"{serve('serve').remote}/tournaments/new")
    phone.get_by_label("The racers' names").fill("Ann, Ben, Cy")
    tap(phone, "Add", "More about Ben", "Dice of a sound engine for Ben: more")
    expect(phone.locator("summary")).to_contain_text("Ben is favoured")
    open_house_rules(phone)
    tap_start_of(phone, "An even game")
    expect(phone.locator(".verdict")).to_contain_text("Ann 5")
    look("party-rules", phone)
    tap(phone, "Start")
    phone.wait_for_url("**/tournaments/1")
    rows = records(run("tournament", "next", "--json"), "status")[0]["rows"]
    for row in rows:
        assert (row["dice"], row["steps"] > 0) == (
            (3, False) if row["name"] == "Ben" else (2, True)
        )


def test_two_sets_are_compared_by_odds_and_by_simulation(serve, visit):
    run("rules", "save", "speed", "Fast", "--set=dice=3,2")
    phone = visit(serve("serve").remote)
    follow(phone, "Compare house rules")
    tap(phone, "Fast")
    shows(phone, "Fast. Dice of a sound engine: Red 3.")
    look("compare-form", phone)
    tap(phone, "Compare")
    red = phone.locator('figure[data-key="Red wins"] li')
    expect(red).to_have_text(["A50.1%", re.compile(r"B7\d.\d%")])
    shows(phone, "These figures are exact")
    follow(phone, "Change the rules")
    tap_start_of(phone, "Simulate 1,000")
    tap(phone, "Compare")
    shows(phone, "From 2,000 simulated heats")
    expect(phone.get_by_role("progressbar")).to_have_count(0)
    expect(red).to_have_text([re.compile(r"A[45]\d.\d%"), re.compile(r"B[67]\d.\d%")])
    look("compared", phone)


def test_a_long_simulation_shows_its_progress_and_can_be_stopped(serve, visit):
    phone = visit(f"{serve('serve').remote}/compare")
    tap(phone, "The Ideas game")
    tap_start_of(phone, "Simulate 100,000")
    tap(phone, "Compare")
    expect(phone.get_by_role("progressbar")).to_be_visible()
    expect(phone.locator("figure").first).to_be_visible()
    look("comparing", phone)
    tap(phone, "Stop")
    shows(phone, "It was stopped before the end")

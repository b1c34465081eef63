"""Setting a game up on a phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.processes import records, run
from tests.ui.web.browsing import (
    add_players,
    asks,
    delayed_request,
    facts,
    follow,
    look,
    open_house_rules,
    settled,
    shows,
    start_game,
    tap,
)

RED = "rgb(255, 98, 87)"


@pytest.fixture
def form(serve, visit):
    def opened(*taps):
        table = serve("serve")
        phone = visit(f"{table.remote}/new")
        add_players(phone, "Mia", "Tom")
        tap(phone, *taps)
        return phone

    return opened


def upload(phone, label, name, content):
    settled(phone)
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    phone.get_by_label(label).first.set_input_files(file)


def squad_file(*pilots):
    return json.dumps({"faction": "galacticempire", "pilots": list(pilots)}).encode()


def test_players_and_their_settings_are_remembered(serve, visit):
    run("play", "speed", "Zoë", "Max", lines=["1 2"])
    run("play", "speed", "Mia", "Tom", "--laps=1", "--lap-length=7", lines=["3 4", "1 1"])
    phone = visit(serve("serve").remote)
    follow(phone, "New game")
    tap(phone, "Remove Tom", "Add Zoë", "Move Zoë up")
    start_game(phone)
    shows(phone, "1 lap of 7 steps")
    assert facts("name") == ["Zoë", "Mia"]


def test_changing_the_game_keeps_the_names_and_each_games_settings(form):
    phone = form("Laps: more")
    phone.get_by_label("A new player's name").fill("Ana")
    tap(phone, "The Ideas game", "Flamme Rouge BMX", "Speed Champions")
    start_game(phone)
    shows(phone, "3 laps")
    assert facts("name") == ["Mia", "Tom", "Ana"]


def test_the_form_survives_a_reload_and_back_does_not_lead_to_it_after_the_start(form):
    phone = form("Laps: more")
    settled(phone)
    phone.reload()
    shows(phone, "Tom")
    start_game(phone)
    shows(phone, "3 laps")
    phone.go_back()
    assert phone.url == "about:blank"


def test_a_name_can_be_typed_while_the_form_is_drawn_again(form):
    phone = form("Remove Mia")
    name = phone.get_by_label("A new player's name")
    with delayed_request(phone, "change"):
        tap(phone, "Remove Tom")
        name.press_sequentially("An")
    phone.keyboard.type("a")
    assert name.input_value() == "Ana"


def test_a_number_can_be_typed_while_the_form_is_drawn_again(form):
    phone = form()
    dashes = phone.get_by_role("spinbutton", name="Dashes in a lap")
    with delayed_request(phone, "change"):
        tap(phone, "Laps: more")
        dashes.fill("3")
    phone.keyboard.type("1")
    start_game(phone)
    shows(phone, "3 laps of 31")


def test_a_button_keeps_the_focus_when_its_row_moves(form):
    phone = form()
    add_players(phone, "Ana")
    phone.get_by_role("button", name="Move Ana up").focus()
    for _ in range(2):
        settled(phone)
        phone.keyboard.press("Enter")
    start_game(phone)
    assert facts("name") == ["Ana", "Mia", "Tom"]


def test_a_chosen_colour_is_that_players_everywhere(serve, visit):
    table = serve("serve")
    phone, tv = visit(f"{table.remote}/new"), visit(table.watch)
    add_players(phone, "Mia", "Tom")
    tap(phone, "Tom's colour: teal")
    look("colours", phone)
    tap(phone, "red")
    start_game(phone)
    expect(tv.locator('[data-piece="Tom"]')).to_have_css("color", RED)
    tap(phone, "3", "4")
    expect(phone.locator("#asked")).to_have_css("background-color", RED)
    later = visit(serve("play", "bmx", "tom", "Ana").watch)
    expect(later.locator('[data-piece="tom"] .base')).to_have_css("fill", RED)

    phone.goto(f"{table.remote}/records/player?name=Tom")
    expect(phone.locator(".portrait")).to_have_css("background-color", RED)
    tap(phone, "blue")
    expect(tv.locator('[data-piece="Tom"]')).to_have_css("color", "rgb(77, 163, 255)")


def test_house_rules_are_chosen_in_words(form):
    phone = form()
    open_house_rules(phone)
    expect(phone.get_by_role("group", name="When has a car finished?")).to_contain_text(
        "When it reaches the line"
    )
    tap(phone, "Only when it is past the line")
    shows(phone, "(1 changed)")
    look("house-rules", phone)
    start_game(phone)
    tap(phone, "More", "Rules")
    shows(phone, "The first car to pass the finish line")


def test_an_error_appears_in_view_and_loses_nothing(form):
    phone = form()
    phone.get_by_label("A new player's name").fill("mia")
    tap(phone, "Add")
    expect(phone.locator("#error")).to_contain_text("are called")
    expect(phone.get_by_label("A new player's name")).to_have_value("mia")
    phone.get_by_label("A new player's name").fill("")
    tap(phone, "Flamme Rouge BMX", "Our park: a slope and two puddles")
    open_house_rules(phone)
    tap(phone, "Boards: less", "Boards: less")
    expect(phone.locator("#error")).to_contain_text("has space 19, off the end of the track")
    expect(phone.locator("#error")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("spinbutton", name="Boards")).to_have_value("3")
    look("form-error", phone)
    tap(phone, "Speed Champions", "Remove Tom", "Start")
    expect(phone.locator("#error")).to_have_text("Add another player first.")


def test_a_track_is_laid_out_by_taps_and_another_track_brings_its_own_puddles(form):
    phone = form("Flamme Rouge BMX", "Our park: a slope and two puddles")
    open_house_rules(phone)
    puddles = phone.get_by_role("group", name="Which spaces have a puddle?")
    for spaces in (["2", "5", "19"], ["2", "6", "18"]):
        puddles.get_by_role("checkbox", name="2", exact=True).click()
        settled(phone)
        assert [box.input_value() for box in puddles.locator(":checked").all()] == spaces
        phone.get_by_role("button", name="Our canyon").click()
        settled(phone)
    puddles.get_by_role("checkbox", name="2", exact=True).click()
    start_game(phone)
    expect(phone.locator('.bmx use[href$="#puddle"]')).to_have_count(3)


def test_a_track_file_is_read_and_a_bad_one_is_explained(form):
    phone = form("Flamme Rouge BMX", "Our park: a slope and two puddles")
    for content, problem in (
        (b"boards: 2", "put = between a setting and its value"),
        (b"boards = 99", "In the track file garden.toml, the setting boards cannot be"),
        (b"", "is empty"),
        (b"#" * (1024 * 1024 + 1), "over 1 MB"),
    ):
        upload(phone, "Read a track file", "garden.toml", content)
        expect(phone.locator("#error")).to_contain_text(problem)
    good = 'name = "Zoë\'s garden"\r\nboards = 2\r\npuddles = [3]\r\n'.encode("utf-16")
    upload(phone, "Read a track file", "garden.toml", good)
    shows(phone, "garden.toml has been read.")
    track = phone.get_by_role("group", name="Which track?")
    expect(track).to_contain_text("Zoë's garden, 14 spaces")
    expect(track.get_by_role("button", pressed=True)).to_contain_text("Your own")
    tap(phone, "Four flat boards")
    expect(track.locator(".faint")).to_have_text("28 spaces")
    upload(phone, "Read a track file", "garden.toml", good)
    expect(track).to_contain_text("14 spaces")
    start_game(phone)
    shows(phone, "Zoë's garden, 14 spaces")
    expect(phone.locator('.bmx use[href$="#puddle"]')).to_have_count(1)


def test_squads_are_uploaded_or_chosen_and_a_gap_is_asked_about(form):
    phone = form("X-Wing Space Race")
    upload(phone, "Read a squad file", "list.json", b"{not json")
    expect(phone.locator("#error")).to_contain_text("The squad file list.json")
    pilots = [{"id": "soontirfel"}, {"id": "redline"}, {"id": "nobody", "ship": "tielnfighter"}]
    upload(phone, "Read a squad file", "list.json", squad_file(*pilots))
    phone.get_by_role("button", name="Redline").first.click()
    settled(phone)
    phone.get_by_label("initiative?").fill("4")
    phone.get_by_label("initiative?").blur()
    look("squads", phone)
    phone.get_by_role("button", name="Add a ship").last.click()
    phone.get_by_label("Which ship?").select_option("T-65 X-wing")
    look("pilots", phone)
    tap(phone, "Wedge Antilles, initiative 6")
    shows(phone, "Wedge Antilles (T-65 X-wing)")
    start_game(phone)
    asks(phone, "Round 1")
    rows = records(run("show", "--json"))[0]["rows"]
    assert [(row["player"], row["initiative"]) for row in rows] == [
        ("Mia", 6),
        ("Mia", 4),
        ("Tom", 6),
    ]

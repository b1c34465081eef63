"""The organiser's pages, a racer's phone and the TV, away from the usual course of a party."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.processes import records, run
from tests.ui.web.browsing import LARGE_TV, answer, asks, button, follow, look, settled, shows, tap
from tests.ui.web.organising import (
    answer_question,
    asked,
    enter_result,
    open_heat,
    said,
    schedule,
    section,
    standings,
    tap_in_order,
)

NAMES = ("Mia", "Tom", "Ana", "Bo")
SPRINT = ("--laps=1", "--lap-length=7")
PACK = "Name;Den;Car Number\n" + "".join(
    f"{name};{'Wolf' if n % 2 else 'Bear'};{101 + n}\n"
    for n, name in enumerate(("Mia Berg", "Tom Okafor", "Ana Silva", "Bo Li", "Cy Roy", "Dee Fox"))
)


@pytest.fixture
def organise(serve, visit):
    """Makes a tournament at the command line, and gives the server and the organiser's phone."""

    def begin(*arguments):
        run("tournament", "new", "Cup", *arguments)
        served = serve("serve")
        served.post(f"{served.base}/settings", action="clear")
        return served, visit(served.url(f"{served.root}/tournaments/1"))

    return begin


def upload(page, label, name, text):
    settled(page)
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label(label).set_input_files(file)


def tv_path(served):
    page = served.request("GET", f"{served.root}/tournaments/1/more")[1]
    return "/t/" + page.partition("/t/")[2].partition('"')[0]


def test_a_roster_with_groups_races_by_group(serve, visit):
    phone = visit(serve("serve").remote)
    follow(phone, "New party or tournament")
    tap(phone, "Tournament You choose")
    upload(phone, "Read a roster file", "pack.csv", PACK)
    tap(phone, "#106 Dee Fox (Wolf)", "Each group races alone", "Everybody races everybody")
    shows(phone, "The best of each of the 2 groups goes to the final")
    tap(phone, "Read it differently")
    look("roster-form", phone)
    tap(phone, "Start")
    shows(phone, "#101 Mia Berg")
    assert [one["number"] for one in schedule()["absent"]] == ["106"]
    assert all(len(set(heat["groups"])) == 1 for heat in schedule()["heats"])

    section(phone, "Racers")
    phone.get_by_label("A late arrival's name").fill("Zed")
    phone.get_by_label("Number").fill("7")
    phone.get_by_label("Group", exact=True).fill("Wolfs")
    tap(phone, "Add")
    asked(phone, 'There is no group "Wolfs"')
    look("unknown-group", phone)
    answer_question(phone, "No")
    assert "Zed" not in schedule()["racers"]
    phone.get_by_label("Group", exact=True).fill("wolf")
    tap(phone, "Add")
    asked(phone, "Added #7 Zed (Wolf)")
    answer_question(phone, "Print the changes")
    shows(phone, "after adding Zed")


def test_a_roster_that_can_be_read_in_two_ways_is_asked_about(serve, visit):
    phone = visit(serve("serve").remote)
    follow(phone, "New party or tournament")
    upload(phone, "Read a roster file", "two.csv", "A,B\nMia Berg,Eva Berg\nTom Li,Sam Li\n")
    expect(phone.locator("#roster")).to_be_in_viewport(ratio=1)
    tap(phone, "Start")
    expect(phone.locator("#error")).to_contain_text("First answer the question")
    look("roster-question", phone)
    phone.get_by_label("The column with the names").select_option("2")
    shows(phone, "Is line 1 a racer?")
    tap(phone, "No")
    expect(phone.get_by_role("button", name="Remove Sam Li")).to_be_visible()
    tap(phone, "Start")
    said(phone, "is ready")
    assert schedule()["racers"] == ["Eva Berg", "Sam Li"]


def test_four_lanes_with_a_shared_place_are_recorded_corrected_rerun_and_undone(organise):
    _, phone = organise(*NAMES, "Cy", "Dee", "Eli", "Flo", "--lanes=4")
    a, b, c, d = schedule()["heats"][0]["lanes"]
    follow(phone, "Enter the result of heat 1")
    tap_in_order(phone, c, a)
    follow(phone, f"{d} was level")
    look("finishing-order-page", phone)
    tap(phone, "Save the result")
    said(phone, f"Recorded heat 1: {c}, then {a} and {d}, then {b}.")
    open_heat(phone, 1)
    follow(phone, "Correct the result")
    tap_in_order(phone, b)
    tap(phone, "Save the result")
    said(phone, f"It was {c}")
    open_heat(phone, 1)
    tap(phone, "Race it again")
    said(phone, "Heat 1 will be raced again")
    tap(phone, "Undo the rerun of heat 1")
    said(phone, "Took back the rerun of heat 1")
    assert schedule()["heats"][0]["places"][0] == [b]
    open_heat(phone, 2)
    tap(phone, "Put it off until later")
    expect(phone.locator(".heat-card").first).to_contain_text("Next · Heat 3")
    section(phone, "Heats")
    look("heats", phone)


def test_a_slow_double_tap_counts_once(organise):
    served, phone = organise(*NAMES, "--format=round-robin")
    enter_result(phone, 1, schedule()["heats"][0]["lanes"][0])
    enter_result(phone, 2, schedule()["heats"][1]["lanes"][0])
    undo = phone.get_by_role("button", name="Undo heat 2")
    settled(phone)
    request = json.loads(undo.get_attribute("data-send"))
    undo.click()
    said(phone, "Took back heat 2")
    assert phone.locator("#page.taps-paused").count()
    status, reply = served.post(f"{served.root}/tournaments/1", **request)
    assert (status, "nothing was undone" in reply["error"]) == (409, True)
    stale = {"action": "record", "heat": 1, "places": "1", "seen": "ready (3, 0) "}
    assert served.post(f"{served.root}/tournaments/1", **stale)[1]["code"] == "heat_changed"
    assert [heat["status"] for heat in schedule()["heats"][:2]] == ["played", "ready"]


def test_a_heat_that_was_started_by_mistake_is_put_back(organise):
    _, phone = organise(*NAMES, "--format=single", *SPRINT)
    open_heat(phone, 2)
    tap(phone, "Call to table 1")
    said(phone, "Heat 2 is called to table 1: Tom v Ana")
    follow(phone, "Play at table 1")
    answer(phone, "Heat 2", "Race")
    answer(phone, "Tom, throw", "Put back")
    shows(phone, "Heat 2 is put back")
    answer(phone, "Heat 2: Tom v Ana", "Race")
    answer(phone, "Tom, throw", "1", "2")
    answer(phone, "Ana, throw", "More", "Put this heat back, to be raced afresh")
    asks(phone, "Heat 2: Tom v Ana")
    assert [heat["status"] for heat in schedule()["heats"]] == ["ready", "ready"]


def test_an_entry_is_undone_while_another_table_races(organise):
    served, phone = organise(*NAMES, "--format=single", *SPRINT)
    enter_result(phone, 2, "Ana")
    tap(phone, "Call to table 1")
    said(phone, "Heat 1 is called")
    served.act(action="race", seen=served.snapshot()["id"])
    tap(phone, "Undo heat 2: Ana, then Tom")
    said(phone, "Took back heat 2")
    assert [heat["status"] for heat in schedule()["heats"]] == ["begun", "ready"]


def test_a_racer_is_not_called_to_two_tables(organise):
    _, phone = organise(*NAMES[:3], "--format=round-robin")
    tap(phone, "Call to table 1")
    said(phone, "Heat 1 is called")
    tap(phone, "Call to table 2")
    expect(phone.locator("#error")).to_contain_text("is at table 1")


def test_a_tie_is_raced_off_with_one_tap_and_a_title_is_not_changed_without_a_yes(organise):
    _, phone = organise(*NAMES[:3], "--format=round-robin")
    for heat in schedule()["heats"]:
        enter_result(phone, heat["number"], heat["lanes"][0])
    shows(phone, "There is a tie between Mia, Tom and Ana")
    look("tie", phone)
    tap(phone, "Race it off")
    said(phone, "There is a race-off")
    enter_result(phone, 4, "Tom")
    enter_result(phone, 5, "Mia")
    assert [row["name"] for row in standings()] == ["Mia", "Tom", "Ana"]
    section(phone, "More")
    phone.get_by_text("Pick the finalists yourself").click()
    for name in ("Tom", "Ana"):
        phone.get_by_role("checkbox", name=name).check()
    tap(phone, "Hold their final now")
    asked(phone, "Mia is the champion. That title would go to Tom or Ana.")
    answer_question(phone, "No")
    assert schedule()["over"]
    tap(phone, "Hold their final now")
    answer_question(phone, "Yes, go ahead")
    said(phone, "The final is for Tom and Ana")


def test_a_racer_leaves_comes_back_and_is_renamed(organise):
    _, phone = organise(*NAMES, "Cy", "Dee")
    section(phone, "Racers")
    follow(phone, "Cy")
    look("racer", phone)
    tap(phone, "Has gone home")
    asked(phone, "is cancelled")
    answer_question(phone, "OK")
    tap(phone, "Has come back")
    answer_question(phone, "OK")
    phone.get_by_label("Name", exact=True).fill("<b>Cyd")
    phone.get_by_label("Number").fill("9")
    tap(phone, "Save")
    said(phone, "Cy is now #9 <b>Cyd.")
    assert sum("<b>Cyd" in heat["lanes"] for heat in schedule()["heats"]) == 2


def test_a_squad_follows_its_racer_to_the_table(serve, visit):
    phone = visit(serve("serve").remote)
    follow(phone, "New party or tournament")
    phone.get_by_label("The racers' names").fill("Mia, Tom")
    tap(phone, "Add", "X-Wing Space Race", "More about Mia")
    squad = {
        "faction": "galacticempire",
        "pilots": [{"id": "soontirfel", "ship": "tieininterceptor"}],
    }
    upload(phone, "Read a squad file", "mia.json", json.dumps(squad))
    expect(button(phone, "Start")).to_be_visible()
    shows(phone, "Soontir Fel")
    look("squad-form", phone)
    tap(phone, "Start")
    said(phone, "is ready")
    section(phone, "Racers")
    follow(phone, "Tom")
    phone.get_by_label("Another squad").fill("Biggs Darklighter")
    tap(phone, "Use this squad")
    said(phone, "Tom has Biggs Darklighter")
    rows = records(run("tournament", "next", "--dice=typed", "--json"), "status")[0]["rows"]
    assert {row["player"]: row["pilot_name"] for row in rows} == {
        "Mia": "Soontir Fel",
        "Tom": "Biggs Darklighter",
    }


@pytest.mark.parametrize("form", ["single", "double"])
def test_the_tv_pages_through_a_bracket_of_64_and_follows_the_play(organise, visit, form):
    names = [f"{name} Number{n}" for n, name in enumerate(NAMES * 16)]
    served, _ = organise(*names, f"--format={form}")
    tv = visit(served.url(tv_path(served)))
    tv.clock.set_fixed_time(1000)  # Or a page would turn by itself on a slow computer.
    tv.reload()
    shown = tv.locator(".page.shown")
    expect(shown.locator(".heat.on")).to_contain_text("Mia Number0")
    assert shown.locator("path").count() == 14
    sizes = shown.locator("text.racer").evaluate_all(
        "(all) => all.map((one) => 16 * one.getScreenCTM().a)"
    )
    assert min(sizes) >= 18
    look(f"bracket-64-{form}", tv, visit(served.url(tv_path(served)), LARGE_TV))
    seen = set()
    for turn in range(1, tv.locator(".page").count() + 1):
        seen.add(title := shown.locator("h2").inner_text())
        tv.clock.set_fixed_time(1000 + 8 * turn)
        expect(shown.locator("h2")).not_to_have_text(title)
    assert sum(title.startswith("Bracket") for title in seen) == (5 if form == "single" else 6)
    assert "Standings, 6 of 6" in seen
    for number in range(1, 9):
        run("tournament", "record", str(number), "1")
    expect(shown.locator("h2")).to_contain_text("Bracket, part 2 of")
    expect(shown.locator(".heat.on text").nth(1)).to_have_text("9")


def test_a_link_to_follow_opens_one_tournament_and_changes_nothing(organise):
    served, _ = organise(*NAMES)
    run("tournament", "new", "Other", *NAMES)
    path = tv_path(served)
    token = path.rpartition("/")[2]
    assert served.request("GET", f"{path}/racers/0")[0] == 200
    assert served.request("GET", f"{path}/racers/4")[0] == 409
    assert served.request("GET", f"/t/2/{token}")[0] == 403
    table_link = served.links_of(1)[0]
    for root in (f"/r/{token}", table_link):
        assert served.request("GET", f"{root}/tournaments/1")[0] == 403
        assert served.post(f"{root}/tournaments/1", action="drop", racer=0)[0] == 403
        assert served.post(f"{root}/records/tidy", action="hide", game=1)[0] == 403

"""A tournament's table between its heats."""

from playwright.sync_api import expect

from tests.support.processes import records, run
from tests.ui.web.browsing import answer, asks, look, settled, shows, take_back_a_tap, tap

NAMES = ("Mia", "Tom", "Ana", "Bo", "Cy", "Dee", "Eli", "Flo")
ELSEWHERE = "It was raced on another track"


def heat(number):
    return records(run("tournament", "schedule", "--json"))[0]["heats"][number - 1]


def test_four_lanes_are_recorded_in_finishing_order(serve, visit):
    run("tournament", "new", "Cup", *NAMES, "--lanes=4")
    table = serve("serve")
    phone, tv = visit(table.remote), visit(table.watch)
    look("four-lanes", phone, tv)
    a, b, c, d = heat(1)["lanes"]
    answer(phone, "Heat 1", ELSEWHERE, a)
    take_back_a_tap(phone)
    tap(phone, c, d)
    look("finishing-order", phone)
    tap(phone, a)
    asks(phone, "Heat 2")
    assert heat(1)["places"] == [[c], [d], [a], [b]]

    a, b, c, d = heat(2)["lanes"]
    answer(phone, "Heat 2", ELSEWHERE, b, "The rest share a place")
    assert [sorted(place) for place in heat(2)["places"]] == [[b], sorted([a, c, d])]
    answer(phone, "Heat 3", "Undo")
    shows(phone, f"Take back heat 2: {b}")
    tap(phone, "Yes")
    shows(tv, "1 heat run")


def test_a_postponed_heat_is_called_later_and_another_programs_result_shows(serve, visit):
    run("tournament", "new", "Cup", *NAMES[:4], "--format=single")
    table = serve("serve")
    phone, tv = visit(table.remote), visit(table.watch)
    answer(phone, "Heat 1: Mia v Bo", "Not here, race later")
    expect(tv.locator("#asked")).to_have_text("Heat 2: Tom v Ana")
    run("tournament", "record", "2", "Ana")
    expect(tv.locator(".bracket .won").first).to_have_text("Ana")
    expect(tv.locator("#asked")).to_have_text("Heat 1: Mia v Bo")


def test_a_knockout_from_the_home_page_to_its_champion(serve, visit, restart):
    run("tournament", "new", "Cup", *NAMES, "--format=single", "--laps=1", "--lap-length=7")
    run("play", "speed", "A", "B", "--laps=1", "--lap-length=2", lines=["3 4", "1 1"])
    table = serve("serve")
    assert table.post(f"{table.base}/settings", action="clear")[0] == 200
    phone, tv = visit(table.remote), visit(table.watch)
    tap(phone, "Carry on")
    phone.wait_for_url("**/tables/1")
    expect(tv.locator(".heat-card", has_text="On deck")).to_contain_text("Cy")
    answer(phone, "Heat 1: Mia v Flo", "Race")
    answer(phone, "Mia, throw", "5", "5")
    restart(table, phone, tv)
    answer(phone, "Flo, throw", "1", "1")
    answer(phone, "Mia wins", "Next heat")
    answer(phone, "Heat 2", "Undo")
    shows(phone, "There is nothing to take back")
    tap(phone, "Close")
    answer(phone, "Heat 2", ELSEWHERE, "Cy")
    expect(tv.locator(".bracket .won", has_text="Cy")).to_be_visible()
    look("bracket", phone, tv)
    for number, name in enumerate(("Tom", "Ana", "Mia", "Ana", "Ana"), 3):
        answer(phone, f"Heat {number}", ELSEWHERE, name)
    shows(tv, "Ana: Is the champion!")
    settled(phone)
    look("champion", phone, tv)

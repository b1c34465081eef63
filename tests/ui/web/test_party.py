"""A whole party on two tables, from one phone."""

from playwright.sync_api import expect

from tests.ui.web.browsing import answer, asks, follow, look, settled, shows, tap
from tests.ui.web.organising import (
    answer_question,
    asked,
    enter_result,
    open_heat,
    said,
    schedule,
    section,
    standings,
)

GUESTS = ["Mia", "Tom", "Ana", "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ida", "Jo"]


def set_up_party(phone):
    follow(phone, "New party or tournament")
    phone.get_by_label("The racers' names").fill(", ".join(GUESTS))
    tap(phone, "Add", "Jo")
    shows(phone, "11 of 12 are here")
    for title, value in (("Dashes in a lap", "7"), ("Races each", "2"), ("Laps", "1")):
        settled(phone)
        phone.get_by_role("spinbutton", name=title).fill(value)
        phone.keyboard.press("Tab")
    shows(phone, "Each has 2 races of 1 lap")
    look("party-form", phone)
    tap(phone, "Start")
    said(phone, "Party is ready, with 11 racers")


def race_at_table(phone, table):
    """Lane 1 wins. The phone goes there from the page "Now", and comes back."""
    follow(phone, f"Play at table {table}")
    answer(phone, "Heat", "Race")
    answer(phone, "throw", "5", "5")
    answer(phone, "throw", "1", "1")
    answer(phone, "wins", "Next heat")
    asks(phone, "Heat")
    follow(phone, "Organise")


def test_a_party_of_12_on_two_tables_with_a_late_child_a_restart_and_a_tie(serve, visit, restart):
    served = serve("serve")
    phone, table_tv = visit(served.remote), visit(served.watch)
    set_up_party(phone)
    look("party-start", phone)
    section(phone, "More")
    look("party-more", phone)
    tv, racer = (
        visit(served.url(link.get_attribute("href").partition(str(served.port))[2]), size)
        for link, size in zip(phone.locator(".links a").all(), [None, (360, 740)], strict=True)
    )
    section(phone, "Now")
    for table in (1, 2):
        tap(phone, f"Call to table {table}")
        said(phone, f"is called to table {table}")
    called = {heat["number"]: heat["lanes"] for heat in schedule()["heats"][:2]}
    shows(tv, "Table 2 · Heat 2")
    look("party-who", racer)
    follow(racer, called[2][1])
    shows(racer, "Go to table 2 now")
    look("party-called", phone, tv)
    look("party-racer", racer)
    expect(table_tv.locator(".heat-card").last).to_contain_text("On deck · Heat 3")
    look("party-table", table_tv)

    before = {heat["number"]: heat["lanes"] for heat in schedule()["heats"]}
    section(phone, "Racers")
    look("party-racers", phone)
    tap(phone, "Jo has come")
    asked(phone, "Heat 12 is new")
    look("party-late", phone)
    answer_question(phone, "OK")
    after = {heat["number"]: heat["lanes"] for heat in schedule()["heats"]}
    (changed,) = (number for number in before if before[number] != after[number])
    assert changed > 4
    assert sum("Jo" in lanes for lanes in after.values()) == 2

    section(phone, "Now")
    race_at_table(phone, 1)
    follow(phone, "Play at table 2")
    answer(phone, "Heat 2", "Race")
    answer(phone, "throw", "5", "5")
    restart(served, phone, tv, racer)
    shows(phone, "Heat 2 ·")
    shows(tv, "Table 1 · Heat 3")
    answer(phone, "throw", "1", "1")
    answer(phone, "wins", "Next heat")
    asks(phone, "Heat")
    follow(phone, "Organise")
    shows(racer, "0 wins in 1 race")

    # Everybody has each lane once, so if lane 1 always wins, all twelve are level.
    while heats := [one for one in schedule()["heats"] if one["status"] == "ready"]:
        if heats[0]["stage"] == "race-off" and heats[0]["number"] == 13:
            shows(tv, "race-off for the final")
            look("party-race-off", phone, tv)
        if heats[0]["stage"] == "final" and heats[0]["third_place"]:
            look("party-final", tv, table_tv)
        enter_result(phone, heats[0]["number"], heats[0]["lanes"][0])

    table = standings()
    assert [row["place"] for row in table[:5]] == [1, 2, 3, 4, 5]
    assert {(row["races"], row["wins"]) for row in table} == {(2, 1)}
    for page in (phone, tv, table_tv):
        expect(page.locator(".medals .place-1")).to_contain_text(table[0]["name"])
        expect(page.locator(".achievements li")).to_have_count(12)
    shows(racer, "You came")
    look("party-podium", phone, tv)
    section(phone, "Standings")
    look("party-standings", phone)
    open_heat(phone, 1)
    look("party-heat", phone)
    section(phone, "Now")
    follow(phone, "Print the certificates")
    expect(phone.locator(".certificate")).to_have_count(12)

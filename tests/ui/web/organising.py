"""Using the organiser's pages as a person would."""

from playwright.sync_api import expect

from tests.support.processes import records, run
from tests.ui.web.browsing import follow, settled, tap


def schedule():
    return records(run("tournament", "schedule", "--json"))[0]


def standings():
    return records(run("tournament", "standings", "--json"))[0]["standings"]


def said(page, text):
    expect(page.locator("#said")).to_contain_text(text)


def asked(page, text):
    expect(page.locator("#question")).to_contain_text(text)


def answer_question(page, label):
    expect(page.locator("#question[open]:not(.taps-paused)")).to_be_visible()
    page.locator("#question").get_by_role("button", name=label, exact=True).click()
    expect(page.locator("#question")).to_be_hidden()


def section(page, title):
    settled(page)
    page.get_by_role("navigation", name="The tournament").get_by_role("link", name=title).click()
    expect(page.locator(".sections [aria-current]")).to_have_text(title)


def open_heat(page, number):
    section(page, "Heats")
    settled(page)
    page.locator(f'a[href$="/heats/{number}"]').click()
    page.wait_for_url(f"**/heats/{number}")


def tap_in_order(page, *names):
    for name in names:
        settled(page)
        page.locator(".order a:not(.quiet)", has_text=name).click()
        expect(page.locator(".placed", has_text=name)).to_be_visible()


def enter_result(page, number, *names):
    """From the page "Now", for a heat that it shows."""
    follow(page, f"Enter the result of heat {number}")
    tap_in_order(page, *names)
    tap(page, "Save the result")
    said(page, f"Recorded heat {number}: {names[0]}")

"""Using a page as a person would. Each step waits for a condition, and never for a time."""

import json
import os
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.processes import PATIENCE, wait_until

NOTE_SHOWN_VIEW = """
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => { window.shown = JSON.parse(data); });
        }
    };
"""
"""A script that lets a test see which snapshot a page has drawn."""


def tap(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).filter(visible=True).last.click()


def send(page, *labels):
    """Tap buttons that make one request, and wait until the page shows what came of it."""
    with page.expect_response("**/act"):
        tap(page, *labels)
    wait_for_reply(page)


def answer(page, asked, *labels):
    wait_for_newest_view(page)
    expect(page.locator("#answer h2")).to_contain_text(asked)
    send(page, *labels)


def wait_for_reply(page):
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
    wait_for_newest_view(page)


def wait_for_newest_view(page):
    wait_until(lambda: page.evaluate("window.shown?.table.id") == _newest_view_id(page))


def take_seat(page, name):
    page.get_by_label("Your seat").select_option(name)
    wait_until(lambda: page.evaluate("[shown.own.seat, localStorage.seat]") == [name, name])


def shows(page, text):
    expect(page.locator("body")).to_contain_text(text)


def look(name, *pages):
    """Nothing sticks out. With SCREENSHOTS set to a folder, each page is saved there."""
    for page in pages:
        size = page.viewport_size
        wide, tall = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{size['width']}.png")
        assert wide <= size["width"]
        assert size["width"] == 360 or tall <= size["height"]


def _newest_view_id(page):
    connection = HTTPConnection(urlsplit(page.url).netloc, timeout=PATIENCE)
    try:
        connection.request("GET", "/events")
        line = connection.getresponse().readline()
    finally:
        connection.close()
    return json.loads(line.removeprefix(b"data: "))["table"]["id"]

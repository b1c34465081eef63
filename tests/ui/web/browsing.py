"""Using a page as a person would. Each step waits for a condition, and never for a time."""

import os
import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.support.processes import records, run, wait_until

PHONE, TV, LARGE_TV = (360, 740), (1280, 720), (1920, 1080)
AXE = Path(__file__).parents[3] / "tools/web/node_modules/axe-core/axe.min.js"

_UNTIL_SETTLED = """async () => {
    const busy = `[data-loading]:has(script), .taps-paused, .busy, .new-controls,
        #page[aria-busy="true"]`;
    const isAsking = () => document.querySelector("#question[open]");
    while (document.querySelector(isAsking() ? ".taps-paused" : busy)) {
        await new Promise((done) => setTimeout(done, 15));
    }
}"""
_BROKEN_WORDS = """() => {
    const broken = [];
    for (const button of document.querySelectorAll("button, .option")) {
        const texts = document.createTreeWalker(button, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            for (const word of texts.currentNode.data.matchAll(/\\p{L}{2,12}(?!\\p{L})/gu)) {
                if (/\\p{L}/u.test(word.input[word.index - 1] ?? "")) continue;
                const range = new Range();
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                const tops = [...range.getClientRects()].map((line) => Math.round(line.top));
                if (new Set(tops).size > 1) broken.push(word[0]);
            }
        }
    }
    return broken;
}"""
_CUT_OFF_TEXTS = """() => [...document.querySelectorAll(":is(.tv, .replay, #asked) [data-fit]")]
    .filter((text) => text.scrollHeight > text.clientHeight + 1)
    .map((text) => text.innerText)"""


def settled(page):
    """Wait until the page takes taps again."""
    page.evaluate(_UNTIL_SETTLED)


@contextmanager
def delayed_request(page, path_end):
    """The page's next request to that path is sent only when the block ends, as on slow Wi-Fi."""
    settled(page)
    held = []
    page.route(f"**/{path_end}", lambda route: held.append(route), times=1)
    yield
    # Playwright runs the route's handler only while it is being called, so ask it for the title.
    wait_until(lambda: page.title() and held)
    held[0].continue_()
    settled(page)


def button(page, label):
    """In the sheet, if one is open. A piece's button goes by the piece's name."""
    settled(page)
    within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
    piece = within.locator(f'.pieces [data-key="{label}"]')
    return within.get_by_role("button", name=label, exact=True).or_(piece).first


def tap(page, *labels):
    for label in labels:
        press(page, button(page, label))


def press(page, control):
    """Tap it, and wait for the sheet that it opens, if it opens one."""
    settled(page)
    if control.get_attribute("data-sheet"):
        with page.expect_response("**/sheets/**") as fetching:
            control.click()
        fetching.value.finished()
        page.evaluate("() => new Promise((done) => setTimeout(done))")
        expect(page.locator("dialog[open], #error:not(:empty)").first).to_be_visible()
    else:
        control.click()


def tap_start_of(page, label):
    press(page, page.get_by_role("button", name=re.compile(f"^{label}")))


def take_back_a_tap(page):
    press(page, page.get_by_role("button", name="Take back the last tap"))


def tick(page, *labels):
    for label in labels:
        settled(page)
        page.get_by_role("checkbox", name=label).filter(visible=True).last.click()


def answer(page, asked, *labels):
    asks(page, asked)
    tap(page, *labels)
    settled(page)


def asks(page, text):
    expect(page.locator("#asked")).to_contain_text(text)


def shows(page, text):
    expect(page.locator("body")).to_contain_text(text)


def take_seat(page, name):
    press(page, page.locator(".seat"))
    tap(page, name)
    expect(page.locator(".seat")).to_have_text(name)


def open_move(page, number):
    tap(page, "History")
    press(page, page.locator(f'[data-move="{number}"]'))


def follow(page, link):
    settled(page)
    page.get_by_role("link", name=link).first.click()
    page.wait_for_load_state()


def add_players(page, *names):
    for name in names:
        page.get_by_label("A new player's name").fill(name)
        tap(page, "Add")
        expect(page.get_by_role("button", name=f"Remove {name}")).to_be_visible()


def open_house_rules(page):
    settled(page)
    page.locator("summary").click()


def start_game(page):
    """From the form. The page is then that table's remote."""
    tap(page, "Start")
    page.wait_for_url("**/tables/*")
    expect(page.locator("#asked")).to_be_visible()


def facts(key, game=()):
    """Of each row of a game, as the log has them."""
    return [row[key] for row in records(run("show", *game, "--json"))[0]["rows"]]


def look(name, *pages):
    """Nothing sticks out or is cut off, no button breaks a word, and axe finds nothing serious.

    With SCREENSHOTS set to a folder, each page is saved there.
    """
    for page in pages:
        settled(page)
        width, height = page.viewport_size.values()
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
        wide, tall = page.locator("html").evaluate("(all) => [all.scrollWidth, all.scrollHeight]")
        kind = page.locator("html").get_attribute("class")
        may_scroll = kind.split()[:1] not in (["remote"], ["tv"]) or (
            kind == "tv" and width < height
        )
        assert wide <= width, name
        assert may_scroll or tall <= height, name
        problems = page.evaluate(_BROKEN_WORDS) + page.evaluate(_CUT_OFF_TEXTS)
        problems += _serious_problems(page)
        assert not problems, f"{name}: {problems}"


def _serious_problems(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    serious = (one for one in found if one["impact"] in ("serious", "critical"))
    return [
        (one["id"], one["nodes"][0]["html"], one["nodes"][0]["failureSummary"]) for one in serious
    ]

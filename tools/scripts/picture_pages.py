"""Takes the manual's pictures of the TV and the phones, from the real program in Chromium."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tools.chromium import launch_chromium

ROOT = Path(__file__).parents[2]
TV, PHONE = (1280, 720), (360, 740)
GAP = 16
# The pages ignore a tap that comes straight after other buttons have appeared.
PAUSE_MS = 600

# Each scene is a game's arguments, and the lines that are typed.
CARS = ("speed", "Mia", "Tom", "Grandpa", "Zoë")
RACE = CARS, ("3 4", "6 6", "2 3", "4 4", "5 4", "3", "5 6", "1 2", "4 5 6")
FINISH = (*CARS, "--laps=1", "--lap-length=18"), ("5 6", "3 4", "1 2", "4 5", "6 4", *["4 4"] * 3)
IDEAS = ("ideas", "Mia", "Tom", "--quick"), (
    "6", "Dragon Castle", "submit", "6", "Robot Bakery", "develop", "1 2", "2", "3", "3 6", "1 1",
    "1", "keep", "3", "2", "2 6",
)  # fmt: skip
BMX = (
    ("bmx", "Mia", "Tom", "--bots=2", "--track=canyon", "--set=bot_dice=computer", "--seed=2"),
    ("5 4", "1", "5 3", "2", "4 5"),
)
SPACE_RACE = ("space-race", "Mia", "Tom", "--squad=luke, Y-wing", "--squad=soontirfel, redline"), (
    "gate luke", "gate luke", "gate soontir", "gate redline", "set luke stress 1",
    "set soontir focus 1", "attack luke redline 1", "hhcf",
)  # fmt: skip
RACERS = ("Mia", "Tom", "Ana", "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ida", "Jo")


@contextmanager
def serving(log: Path, arguments: Sequence[str], lines: Sequence[str] = ()) -> Iterator[list[str]]:
    """Types the lines. Yields the Play link and the Watch link."""
    options = ["--port=0", "--dice=typed", "--json", f"--db={log}"]
    with subprocess.Popen(
        [sys.executable, "-m", "companion", *arguments, *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        cwd=ROOT,
    ) as program:
        assert program.stdin is not None
        try:
            records = map(json.loads, program.stdout or ())
            links = next(record for record in records if record.get("topic") == "join")
            for line in lines:
                next(record for record in records if record["type"] == "status")
                program.stdin.write(f"{line}\n".encode())
            yield [line.split()[1] for line in links["details"]]
        finally:
            program.kill()


def open_page(browser: Browser, link: str, size: tuple[int, int]) -> Page:
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=1 if size == TV else 1.5,
        reduced_motion="reduce",
    )
    page.goto(link)
    return page


def picture_of(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(PAUSE_MS)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(name: str, pictures: Sequence[Image.Image], columns: int, scale: float = 1) -> None:
    width, height = pictures[0].width + GAP, pictures[0].height + GAP
    size = (width * columns - GAP, height * (len(pictures) // columns) - GAP)
    sheet = Image.new("RGB", size, "white")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    sheet = sheet.resize((round(size[0] * scale), round(size[1] * scale)))
    sheet.save(ROOT / "docs" / "pictures" / f"{name}.webp", quality=88)


def picture_tournament(browser: Browser, log: Path) -> None:
    new = ("new", "Club night", *RACERS, "--format=single", "--third-place")
    results = (("record", str(heat), str(heat % 2 + 1)) for heat in range(1, 6))
    for command in (new, *results):
        arguments = [sys.executable, "-m", "companion", "tournament", *command, f"--db={log}"]
        subprocess.run(arguments, check=True, capture_output=True, cwd=ROOT)
    with serving(log, ["serve"]) as (link, _):
        base = f"{link}/tournaments/1"
        phone = open_page(browser, f"{base}/more", PHONE)
        tv_link, racers_link = phone.locator(".links a").all_inner_texts()
        phone.goto(base)
        pictures = [picture_of(phone)]
        phone.goto(f"{base}/heats/6?places=")
        pictures.append(picture_of(phone))
        phone.goto(racers_link)
        phone.get_by_role("link", name="Dee").click()
        save("tournament-phones", [*pictures, picture_of(phone)], 3, 0.75)
        save("tournament-tv", [picture_of(open_page(browser, tv_link, TV))], 1)


def picture_house_rules(browser: Browser, log: Path) -> None:
    saving = ("rules", "save", "speed", "Fast Dad", "--set=dice=Dad:3")
    for command in (("play", "speed", "Dad", "Mia"), saving):
        arguments = [sys.executable, "-m", "companion", *command, f"--db={log}"]
        subprocess.run(arguments, input=b"", check=True, capture_output=True, cwd=ROOT)

    def tap(label: str) -> None:
        phone.wait_for_timeout(PAUSE_MS)
        phone.get_by_role("button", name=label, exact=True).click()
        phone.wait_for_timeout(PAUSE_MS)

    with serving(log, ["serve"]) as (link, _):
        phone = open_page(browser, f"{link}/new", PHONE)
        tap("Fast Dad")
        phone.locator("summary").click()
        pictures = []
        for part in ("Head start", "Rule book"):
            phone.get_by_role("group", name=part, exact=True).evaluate("(e) => e.scrollIntoView()")
            pictures.append(picture_of(phone))
        phone.goto(f"{link}/compare")
        tap("Fast Dad")
        phone.get_by_role("button", name="Simulate 10,000").click()
        tap("Compare")
        phone.get_by_text("From 20,000").wait_for()
        phone.get_by_role("progressbar").wait_for(state="detached")
        save("house-rules", [*pictures, picture_of(phone)], 3, 0.75)


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        log = Path(folder) / "log.db"
        os.environ["XDG_DATA_HOME"] = folder  # So that nobody's own games and rule books show.
        browser = launch_chromium(playwright)

        def tv_after(game: Sequence[str], lines: Sequence[str]) -> Image.Image:
            with serving(log, ("play", *game), lines) as (_, watch):
                return picture_of(open_page(browser, watch, TV))

        def phone_after(game: Sequence[str], lines: Sequence[str], tap: str = "") -> Image.Image:
            with serving(log, ("play", *game), lines) as (link, _):
                phone = open_page(browser, link, PHONE)
                if tap:
                    phone.get_by_role("button", name=tap).first.click()
                return picture_of(phone)

        games = [tv_after(*scene) for scene in (FINISH, IDEAS, BMX, SPACE_RACE)]
        save("tv-games", games, 2, 0.7)
        save("tv-race", [tv_after(*RACE)], 1)
        phones = [phone_after(*RACE, "5"), phone_after(*SPACE_RACE, "Luke"), phone_after(*FINISH)]
        with serving(log, ["serve"]) as (link, _):
            new_game = picture_of(open_page(browser, f"{link}/new", PHONE))
        save("phones", [new_game, *phones], 4, 0.75)
        picture_tournament(browser, Path(folder) / "tournament.db")
        picture_house_rules(browser, Path(folder) / "house-rules.db")


if __name__ == "__main__":
    main()

"""Every game is played to its end by random taps on the real pages, without a browser.

So every button and sheet is drawn in many states. None may fail, or use a word of the terminal's.
"""

import asyncio
import json
import re
from dataclasses import replace
from random import Random
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from companion.app.games import new_setup
from companion.app.tables.actions import StartGame
from companion.app.tables.runner import Tables
from companion.app.tables.table import TableOptions
from companion.catalogue import OUR_GAMES, find_game
from companion.ui.web.camera.phones import PhoneCameras
from companion.ui.web.home.fields import fields_of
from companion.ui.web.links import Tokens
from companion.ui.web.routes import application
from companion.ui.web.site import Site
from companion.ui.web.table.snapshots import Remote

TERMINAL_WORDS = re.compile(
    r"\b([Tt]yp(e|ed|ing)|insist|reuse|quit|command|Enter)\b"
    r"|--[a-z]|companion [a-z]+ \d|[a-z]_[a-z]"
)
SHORT_IDEAS = {"milestones": "300:3,500:4,700:5", "quick": True}
GAMES = {
    "speed": ("speed", {"laps": 1, "tie": "roll-off", "bots": 1}),
    "ideas": ("ideas", SHORT_IDEAS | {"live_ideas": 2}),
    "bmx": ("bmx", {"track": "canyon", "bots": 1}),
    "bmx-hidden": ("bmx", {"bags": "computer", "boards": 1, "laps": 2, "downhill_spaces": "2-5"}),
    "bmx-bots": ("bmx", {"bots_only": True}),
    "space-race": ("space-race", {"gates": 2, "mines": 2}),
    "space-race-full": (
        "space-race",
        {"detail": "full", "edition": "2.5", "gates": 1, "laps": 2, "start_is_finish": True}
        | {"mines": 1, "fleets": {"Mia": "luke", "Tom": "redline, soontirfel"}},
    ),
}
MOST_TAPS = 1500
TOKEN, PHONE = "t" * 16, "p" * 16


class Tapper:
    """Does with a page's HTML what its script does."""

    def __init__(self, site, seed):
        self.random = Random(seed)
        self._feed, self._app, self._sheet = site.feeds[1], application(site), None

    @property
    def is_over(self):
        return self._feed.snapshot.view.game.outcome is not None

    async def tap(self):
        """The buttons that answer are favoured, so that the game gets on."""
        snapshot = self._feed.snapshot
        self._read(snapshot.html(None))
        page = self._sheet or self._read(snapshot.html(self._feed.seated(Remote(), PHONE)))
        self._sheet = None
        if self.random.random() < 0.6:
            page = page.select_one(".controls") or page
        controls = page.select(":is(form, [data-send], [data-sheet], [data-seat]):not([disabled])")
        if not controls or ("You have chosen" in page.text and self.random.random() < 0.9):
            return await self._ask("seat", {"who": None})
        control = self.random.choice(controls)
        seen = {"seen": control.find_parent(attrs={"data-seen": True})["data-seen"]}
        if path := control.get("data-sheet"):
            if path.startswith("place?") and self.random.random() < 0.3:
                path += f"&x={self.random.randrange(1200)}&y={self.random.randrange(600)}"
            return await self._ask(f"sheets/{path}{'&' if '?' in path else '?'}phone={PHONE}")
        if control.has_attr("data-seat"):
            return await self._ask("seat", {"who": json.loads(control["data-seat"])})
        if control.name != "form":
            return await self._ask("act", json.loads(control["data-send"]) | seen)
        chosen = {"chosen": self._fill_in(control)}
        return await self._ask("act", json.loads(control["data-request"]) | chosen | seen)

    def _fill_in(self, pad):
        keys = [key for key in pad.select("[data-value]") for _ in range(int(key["data-uses"]))]
        taps = self.random.sample(keys, int(pad["data-taps"])) if keys else []
        chosen = [json.loads(key["data-value"]) for key in taps]
        for name in dict.fromkeys(box["name"] for box in pad.select("[data-least]")):
            boxes = pad.select(f'[name="{name}"]')
            count = int(boxes[0]["data-least"]) or int(self.random.random() < 0.25)
            chosen += [json.loads(box["value"]) for box in self.random.sample(boxes, count)]
        chosen += [{box["name"]: self.random.randrange(4)} for box in pad.select("[type=number]")]
        return chosen + [[box["value"]] for box in pad.select("[type=text]")]

    async def _ask(self, path, body=None):
        url, sent = urlsplit(f"/r/{TOKEN}/tables/1/{path}"), []

        async def receive():
            return {"type": "http.request", "body": json.dumps(body | {"phone": PHONE}).encode()}

        async def send(message):
            sent.append(message)

        request = {"type": "http", "method": "POST" if body else "GET", "headers": []}
        await self._app(
            request | {"path": url.path, "query_string": url.query.encode()}, receive, send
        )
        reply = json.loads(sent[1]["body"])
        assert sent[0]["status"] in (200, 409), reply
        assert reply.get("code") not in ("unexpected", "bad_arguments", "no_such_option"), (
            body,
            reply,
        )
        assert not TERMINAL_WORDS.search(reply.get("error", "")), reply
        self._sheet = self._read(reply["sheet"]) if "sheet" in reply else None

    def _read(self, html):
        page = BeautifulSoup(html, "html.parser")
        labels = [one["aria-label"] for one in page.select("[aria-label]")]
        text = " ".join([*page.stripped_strings, *labels]).replace(TOKEN, "")
        assert not (found := TERMINAL_WORDS.search(text)), text[max(found.start() - 80, 0) :]
        return page


def site_for(db, runner):
    """No phone becomes the camera here, so nothing is needed to connect one."""
    return Site("http://localhost", Tokens(TOKEN), db, runner, None, PhoneCameras(None), None)


async def play_to_the_end(db, game, settings, seed):
    async with Tables(db) as tables:
        runner = await tables.open(TableOptions(confirms_corrections=True, seed=seed))
        tapper = Tapper(site_for(db, runner), seed)
        await runner.begin(StartGame(new_setup(game, ["Mia", "Tom"], settings)))
        for _ in range(MOST_TAPS):
            if tapper.is_over:
                return await tapper.tap()
            await tapper.tap()
    pytest.fail("The game did not end.")


@pytest.mark.parametrize("name", GAMES)
def test_random_taps_finish_a_game(db, name):
    key, settings = GAMES[name]
    asyncio.run(play_to_the_end(db, find_game(key), settings, seed=1))


@pytest.mark.parametrize("name", ["speed", "ideas", "bmx", "bmx-bots"])
def test_a_game_needs_no_drawing_and_no_offers_of_its_own(db, name):
    key, settings = GAMES[name]
    plain = replace(find_game(key), drawing=None, offers=None, house_rules=None)
    asyncio.run(play_to_the_end(db, plain, settings, seed=2))
    assert list(fields_of(plain, {}, 2, ()))


@pytest.mark.parametrize(("has_offers", "where"), [(True, "its name at the top"), (False, "More")])
def test_the_remote_says_where_reports_are_made(db, has_offers, where):
    async def hint(game):
        async with Tables(db) as tables:
            runner = await tables.open()
            site = site_for(db, runner)
            await runner.begin(StartGame(new_setup(game, ["Mia", "Tom"], {})))
            page = BeautifulSoup(site.feeds[1].snapshot.html(Remote()), "html.parser")
            return page.select_one(".hint").text

    game = find_game("space-race")
    text = asyncio.run(hint(game if has_offers else replace(game, offers=None)))
    assert text == f"To report something, tap {where}."


@pytest.mark.parametrize("key", OUR_GAMES)
def test_every_setting_is_offered_in_words(key):
    game = find_game(key)
    rules = {rule.setting: rule for rule in game.house_rules()}
    # Squads have their own part of the form, and a space's effects come from a track's file.
    assert game.settings.model_fields.keys() - rules.keys() <= {"fleets", "space_effects"}
    for setting, rule in rules.items():
        assert sorted(rule.meanings) == sorted(game.settings.choices(setting))
    for field in fields_of(game, game.settings.read({}).data(), 2, ()):
        words = " ".join([field.rule.title, field.advice, *field.meanings.values()])
        assert not TERMINAL_WORDS.search(words)
        assert field.kind != "text" or field.rule.setting in ("name", "bot_names")

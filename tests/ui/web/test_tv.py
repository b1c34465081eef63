"""What the TV shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.processes import wait_until
from tests.support.races import PLAY
from tests.ui.web.browsing import LARGE_TV, PHONE, TV, asks, look, shows, tap

EIGHT = (
    "Maximiliana von Hohenzollern-Sigmaringen",
    "Bartholomew Featherstonehaugh",
    "Zoë",
    "Łukasz",
    "Mia",
    "Tom",
    "Grandpa Wolfgang",
    "Anastasia Wilhelmina",
)
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *:not(svg *)")]
    .filter((one) => one.offsetWidth)
    .filter((one) => [...one.childNodes].some((n) => n.nodeType == 3 && n.data.trim()))
    .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""
NOTE_POSITIONS = """() => {
    window.drawn = [];
    const car = document.querySelector('[data-piece="Mustang"]');
    const note = () => drawn.push(car.querySelector("[data-count]")?.textContent);
    new MutationObserver(note).observe(car, { attributeFilter: ["transform"] });
}"""
SLOW_CLOCK = "{ let frames = 0; performance.now = () => frames++ * 10; }"
"""Time passes only when the page looks, so a busy computer skips no part of an animation."""
IPHONE_SPEECH = """
    window.said = [];
    let isAllowed = false;
    speechSynthesis.speak = (words) => {
        isAllowed ||= window.event?.type === "click";
        if (isAllowed) said.push(words.text);
        if (isAllowed) queueMicrotask(words.onend);
    };
"""
"""There is no loudspeaker. As in WebKit on iOS, nothing is said until a tap has begun to speak."""


def names(page, selector):
    return page.locator(f"{selector} .name")


def place_of(page, piece):
    return page.locator(f'[data-piece="{piece}"]').get_attribute("transform")


def test_a_leader_who_begins_lap_2_still_leads_and_the_numbers_are_places(serve, visit):
    table = serve("play", "speed", "Mia", "Tom", "--lap-length=10")
    tv = visit(table.watch)
    table.play("4 5", "6 5")
    expect(names(tv, ".standings")).to_have_text(["Tom", "Mia"])
    expect(tv.locator(".standings .place")).to_have_text(["", "2"])
    expect(tv.locator('[data-piece="Tom"] .crown')).to_be_visible()
    expect(tv.locator(".crown")).to_have_count(1)
    expect(tv.locator(".lap-sign")).to_contain_text("Lap 2")
    expect(tv.locator(".standings [aria-current] .name")).to_have_text("Tom")


def test_the_finish_has_a_podium_and_begins_with_the_winner(serve, visit):
    table = serve(
        "play", "speed", "Lotus", "Ferrari", "Mini", "Porsche", "--laps=1", "--lap-length=2"
    )
    tv = visit(table.watch)
    table.play("2 2", "6 5", "3 3", "1 1")
    expect(tv.locator("#asked")).to_have_text("Ferrari wins!")
    expect(names(tv, ".result")).to_have_text(["Ferrari", "Mini", "Lotus", "Porsche"])
    expect(tv.locator(".news .words")).to_have_text(re.compile(r"^\s*Ferrari wins"))
    expect(tv.locator('use[href$="#flag"]')).to_be_visible()
    steps = [step.bounding_box()["height"] for step in tv.locator(".podium .step").all()]
    assert steps[0] > steps[1] > steps[2]


def test_a_nitro_has_a_flame_and_a_blown_engine_has_smoke(serve, visit):
    table = serve(*PLAY)
    tv = visit(table.watch)
    table.play("1 2 3")
    expect(tv.locator('[data-piece="Mustang"] .flame')).to_be_visible()
    table.play("6 6")
    expect(tv.locator('[data-piece="Camaro"] .smoke')).to_be_visible()
    expect(tv.locator(".flame, .smoke")).to_have_count(1)


def test_a_car_drives_and_counts_its_steps_and_undo_drives_it_back(serve, visit):
    table = serve(*PLAY)
    tv = visit(table.watch, moves=True, script=SLOW_CLOCK)
    expect(tv.locator("#announcer")).to_contain_text("Mustang, throw")
    start = place_of(tv, "Mustang")
    tv.evaluate(NOTE_POSITIONS)
    table.play("3 4")
    shows(tv, "Mustang: move 7.")
    goal = re.search(r'data-piece="Mustang".*?transform="(.*?)"', table.snapshot()["html"], re.S)[1]
    expect(tv.locator('[data-piece="Mustang"]')).to_have_attribute(
        "transform", goal.replace(".0", "")
    )
    assert "".join(dict.fromkeys(tv.evaluate("drawn"))) == "01234567"

    tv.evaluate("drawn.length = 0")
    table.play("undo")
    expect(tv.locator('[data-piece="Mustang"]')).to_have_attribute(
        "transform", start.replace(".0", "")
    )
    assert len(tv.evaluate("drawn")) > 10


def test_no_throw_waits_for_an_animation(serve, visit):
    table = serve(*PLAY)
    tv = visit(table.watch, moves=True, script="performance.now = () => 0")  # No car ever arrives.
    asks(tv, "Mustang, throw")
    table.play("3 4", "6 5", "1 1")
    shows(tv, "Camaro: move 2.")
    expect(names(tv, ".standings")).to_have_text(["Camaro", "Mustang"])


def test_with_reduced_motion_nothing_moves_by_itself(serve, visit):
    table = serve(*PLAY)
    tv = visit(table.watch)
    expect(tv.locator("#announcer")).to_contain_text("Mustang, throw")
    tv.evaluate(NOTE_POSITIONS)
    table.play("1 2 3")
    shows(tv, "Mustang: move 6.")
    assert (len(tv.evaluate("drawn")), tv.evaluate("document.getAnimations().length")) == (1, 0)


def test_ideas_marks_the_player_on_turn_and_ends_with_every_ideas_chart(serve, visit):
    rules = "--set=milestones=300:3,500:4,700:5", "--set=ideas=3"
    table = serve("play", "ideas", "Mia", "Tom", *rules)
    tv = visit(table.watch)
    table.play("6", "Castle", "submit")
    expect(tv.locator(".standings [aria-current] .name")).to_have_text("Tom")
    table.play("6", "Robot", "submit", "1 1", "1 1", "1", "1")
    expect(tv.locator(".idea-card.on-turn")).to_contain_text("Castle")
    expect(tv.locator(".idea-card").first).to_contain_text("100 of 300")
    while (status := table.program.all("status")[-1])["prompt"]:
        prompt = status["prompt"]
        table.play(_for_an_idea(prompt))
    expect(tv.locator(".podium")).to_be_visible()
    expect(tv.locator(".idea-card .life .line")).to_have_count(3)


def _for_an_idea(prompt):
    """Always have the idea, and never gain a supporter."""
    if prompt["kind"] != "dice":
        return prompt.get("default", "submit")
    return "6" if "is an idea" in prompt["text"] else "5 " * prompt["count"]


def test_bmx_draws_its_track_and_a_red_bot_in_red(serve, visit):
    table = serve("play", "bmx", "Mia", "Tom", "--bots=2", "--track=canyon")
    tv = visit(table.watch)
    table.play("tokens Mia 2")
    expect(tv.locator('[data-piece="Red bot"] .base')).to_have_css("fill", "rgb(255, 98, 87)")
    expect(tv.locator('.bmx use[href$="#puddle"]')).to_have_count(2)
    expect(tv.locator(".bmx .space.downhill")).to_have_count(7)
    expect(tv.locator('[data-piece="Mia"] .tired')).to_have_text("2")
    assert not set("~>") & set(tv.locator("main").inner_text())


def test_a_ship_has_a_card_and_its_dice_show_symbols(serve, visit):
    table = serve("play", "space-race", "Red", "Blue", "--squad=soontirfel", "--squad=luke")
    tv = visit(table.watch)
    start = place_of(tv, "Red")
    table.play("gate Red", "set Blue stress 1", "attack Red Blue 2", "hhc")
    expect(tv.locator(".news .die use")).to_have_count(3)
    assert tv.locator(".news .dice").inner_text() == ""
    assert place_of(tv, "Red") != start
    table.play("bb")
    card = tv.locator(".ship-card", has_text="Luke Skywalker")
    for meaning in ("0 of 2 shields", "3 of 4 hull", "stress", "faceup"):
        expect(card.get_by_role("img", name=meaning)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (["speed", *EIGHT], ["3 4", "6 6", "1 2 3"]),
        (["speed", *EIGHT, "--laps=1", "--lap-length=9"], ["3 4", "6 5", *["1 2"] * 6]),
        (["ideas", *EIGHT[:6]], ["6", "Castle", "submit", *"11111", "1 2", *"11111", "2"]),
        (["bmx", *EIGHT[:4], "--track=park"], ["5 4 3 2"]),
        (["space-race", *EIGHT[:6], "--set=ships_per_player=2"], ["damage Zoë 1 3"]),
    ],
    ids=["speed", "speed-over", "ideas", "bmx", "space-race"],
)
def test_a_full_table_with_long_names_fits_and_can_be_read(serve, visit, request, game, lines):
    table = serve("play", *game)
    table.play(*lines)
    tv, phone = visit(table.watch), visit(table.remote)
    expect(tv.locator("#announcer")).not_to_be_empty()
    assert tv.evaluate(SMALLEST_TEXT) >= 16
    for row in tv.locator(".standings li, .result li, .picture li").all():
        expect(row).to_be_in_viewport(ratio=0.98)
    for width, height in (TV, LARGE_TV, PHONE):
        for page, kind in ((tv, "tv"), (phone, "remote")):
            page.set_viewport_size({"width": width, "height": height})
            look(f"full-{request.node.callspec.id}-{kind}", page)


def test_a_devices_refused_throw_is_shown_but_a_typing_mistake_is_not(serve, visit, cable):
    table = serve(*PLAY, dice=f"lines:{cable.port}")
    tv, phone = visit(table.watch), visit(table.remote)
    table.program.next("notice", "Reading throws")
    table.program.send("3 9")
    table.program.next("error", "A die has no 9")
    assert "A die has no 9" not in table.snapshot()["html"]
    cable.write(b"1 2 3 4 5\n")
    for page in (tv, phone):
        expect(page.locator(".news .note")).to_have_text("Mustang throws 2 dice, not 5.")
    look("refused-throw", tv, phone)
    table.play("3 4")
    shows(tv, "Mustang: move 7.")
    expect(tv.locator(".news .note")).to_have_count(0)


def test_speech_is_off_until_a_tap_and_then_works_on_an_iphone(serve, visit):
    table = serve(*PLAY)
    tv = visit(table.watch, script=IPHONE_SPEECH)
    table.play("3 4")
    shows(tv, "Mustang: move 7.")
    tap(tv, "Speech")
    table.play("6 6")
    wait_until(lambda: len(tv.evaluate("said")) == 4)
    said = ["Speech is on.", "Camaro: move 6.", "Engine blown!", "Mustang, throw 2 dice"]
    assert tv.evaluate("said") == said
    expect(tv.locator("#announcer")).to_have_text(" ".join(said[1:]))


def test_sounds_are_off_until_a_tap_and_the_screen_is_kept_awake(serve, visit):
    table = serve(*PLAY)
    listening = """
        window.tones = 0; window.locks = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
        navigator.wakeLock.request = async () => { locks++; return { released: false }; };
    """
    tv = visit(table.watch, script=listening)
    table.play("3 4")
    shows(tv, "Mustang: move 7.")
    assert tv.evaluate("[tones, locks]") == [0, 1]
    tap(tv, "Sounds")
    at_the_tap = tv.evaluate("tones")
    table.play("6 6")
    wait_until(lambda: tv.evaluate("tones") > at_the_tap > 0)


def test_names_stay_text_in_every_picture_and_cannot_reorder_what_follows(serve, visit):
    hostile = ('"><img src=x>', "</text><script>", "Mia\u202eX'{{7*7}}")
    for game in ("speed", "ideas", "bmx", "space-race"):
        table = serve("play", game, *hostile)
        table.play(*(["6", "<img src=y>", "submit"] if game == "ideas" else []))
        for page in (visit(table.watch), visit(table.remote)):
            expect(page.locator("#announcer")).not_to_be_empty()
            for name in ('"><img src=x>', "</text><script>", "MiaX'{{7*7}}"):
                shows(page, name)
            assert page.locator("img, body script").count() == 0
            assert "\u202e" not in page.locator("main").inner_text()
        table.program.finish()
    shows(page, "Everything is saved")


def test_symbols_are_not_fetched_again_during_a_race(serve, visit):
    table = serve("play", "speed", "Mia", "Tom")
    tv = visit(table.watch)
    for number in range(1, 5):
        table.play("roll")
        expect(tv.locator(f'[data-key="dice {number}"]')).to_be_visible()
    loads = tv.evaluate("performance.getEntriesByType('resource').map((one) => one.toJSON())")
    fetched = [load["name"].partition("#")[0] for load in loads if load["transferSize"]]
    assert table.url("/static/icons.svg") in fetched
    assert len(fetched) == len(set(fetched))

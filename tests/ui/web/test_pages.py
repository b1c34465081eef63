"""Chromium plays from a page the size of a phone, while another page watches."""

from playwright.sync_api import expect

from tests.support.processes import records, run, wait_until
from tests.support.races import PLAY, REAL_RACE
from tests.ui.web.browsing import answer, look, send, shows, take_seat, tap


def test_the_real_race(serve, visit):
    table = serve(*PLAY)
    phone, tv = visit(table.remote), visit(table.watch)
    for number, (car, faces) in enumerate(REAL_RACE[:14], 1):
        needs_sending = number <= 7 or car == "Mustang"
        answer(phone, car, *faces.split(), *["Send"] * needs_sending)
        if number == 8:
            expect(tv.locator("#announcer")).to_contain_text("Camaro: move 9. Engine blown!")
            look("speed", phone, tv)
    shows(tv, "Mustang wins in turn 7")
    answer(phone, "Mustang wins", "Undo")
    shows(tv, "Took back Camaro's 6")
    table.program.send("6")
    shows(tv, "Mustang wins in turn 7")
    answer(phone, "Mustang wins", "Rematch")
    expect(tv.locator("#asked")).to_have_text("Camaro, throw 2 dice")
    shows(phone, "Nitro: Camaro")
    table.program.finish()
    shows(tv, "Everything is saved")


def test_an_ideas_game_whose_title_stays_text(serve, visit):
    table = serve("play", "ideas", "Red", "--set=milestones=300:3,500:4,700:5")
    phone, tv = visit(table.remote), visit(table.watch)
    answer(phone, "Red", "6")
    phone.get_by_label("Title").fill("<img src=x> Castle")
    answer(phone, "", "Send")
    for labels in (["submit"], "11", "2", "3", "3", "1", "123"):
        if labels == "1":
            look("ideas", phone, tv)
        answer(phone, "", *labels)
    shows(tv, "<img src=x> Castle passes the review! Red wins!")
    assert tv.locator("img").count() == 0


def test_a_bmx_hand_reaches_only_its_seat(serve, visit):
    rules = ("--set=bags=computer", "--set=slipstream=1", "--track=park", "--set=bot_dice=computer")
    table = serve("play", "bmx", "Blue", "Green", "--bots=2", *rules, "--seed=1")
    blue, green, tv = visit(table.remote), visit(table.remote), visit(table.watch)
    shows(blue, "Take your seat")
    take_seat(blue, "Blue")
    shows(green, "Blue (taken)")
    take_seat(green, "Green")
    shows(green, "Green's tokens")
    table.program.send("look")
    table.program.next("notice", "Blue's tokens")
    assert "'s tokens" not in str(table.snapshot(f"token={table.token}&phone={'x' * 20}"))
    assert "Blue's tokens" not in green.content() + tv.content()
    assert table.answer(table.snapshot()["table"]["id"], "Blue", "a")[0] == 409

    for turn in range(30):
        if table.snapshot()["table"]["summary"]:
            break
        for page, name in ((green, "Green"), (blue, "Blue")):
            (prompt,) = (p for p in table.snapshot()["table"]["prompts"] if p["who"] == name)
            answer(page, f"{name}, choose in secret", *"ab"[: prompt["most"]])
        if turn == 2:
            look("bmx", blue, tv)
    shows(tv, " wins in round ")


def test_a_space_race_started_from_the_phone(serve, visit):
    table = serve("serve")
    phone, tv = visit(table.remote), visit(table.watch)
    shows(tv, "Waiting for a game")
    phone.get_by_role("combobox", name="Game").select_option("space-race")
    phone.get_by_label("Players").fill("Red\nred")
    send(phone, "Start")
    shows(phone, "Two players are called")
    phone.get_by_label("Players").fill("Red\nBlue\nGold\nJade")
    phone.get_by_label("gates").fill("2")
    look("lobby", phone, tv)
    send(phone, "Start")
    take_seat(phone, "Blue")
    shows(tv, "Round 1")
    look("space-race-start", phone, tv)
    send(phone, "Gate", "Send")
    shows(tv, "Blue: gate 1.")
    tap(phone, "Attack")
    phone.get_by_label("Target").select_option("Red")
    send(phone, "Send")
    answer(phone, "ange", "2", "Send")
    answer(phone, "Blue", "hit", "hit", "crit")
    answer(phone, "Red", "blank", "focus")
    shows(tv, "Red loses 2 shields")
    look("space-race", phone, tv)
    send(phone, "Gate", "Send")
    shows(tv, "the finish!")
    answer(phone, "Round 1", "end")
    shows(tv, "Blue wins in round 1")
    send(phone, "More", "Other games")
    shows(phone, "A new game")


def test_two_answers_make_one_move_and_the_second_is_told(serve, visit):
    table = serve(*PLAY)
    first, second = visit(table.remote), visit(table.remote)
    held = []
    second.route("**/act", lambda route: held.append(route))
    tap(second, "5", "5", "Send")
    answer(first, "Mustang", "3", "4", "Send")
    wait_until(lambda: second.evaluate("true") and held)  # Playwright runs routes only in a call.
    held[0].continue_()
    shows(second, "Somebody was quicker")
    assert [row["steps"] for row in records(run("show", "--json"))[0]["rows"]] == [7, 0]


def test_a_phone_catches_up_after_the_network_and_the_server_were_gone(serve, visit):
    table = serve(*PLAY)
    phone, tv = visit(table.remote), visit(table.watch)
    take_seat(phone, "Camaro")
    phone.context.set_offline(True)
    tap(phone, "Roll for me")
    shows(phone, "No answer came")
    table.program.send("3 4")
    shows(tv, "Mustang: move 7.")
    phone.context.set_offline(False)
    shows(phone, "Camaro, throw 2 dice")

    table.program.kill()
    for page in (phone, tv):
        expect(page.locator("#offline")).to_be_visible()
    run("resume", lines=["4 4"])
    table = serve("serve", port=table.port)
    for page in (phone, tv):
        page.clock.run_for(1000)  # Each tries again after a second.
    shows(tv, "Camaro: move 8.")
    answer(phone, "Camaro again!", "1", "2", "Send")
    shows(tv, "Camaro: move 3.")
    expect(phone.get_by_label("Your seat")).to_have_value("Camaro")
    wait_until(lambda: table.snapshot()["table"]["taken"] == ["Camaro"])


def test_a_missing_token_opens_nothing(serve, visit):
    shows(visit(serve(*PLAY).remote[:-1]), "This link does not open the table")


def test_the_keyboard_alone_will_do(serve, visit):
    phone = visit(serve(*PLAY).remote)
    shows(phone, "Mustang, throw")
    for tabs in (3, 1, 6):  # To the 1, to the 2, and to Send.
        for key in ["Tab"] * tabs + ["Enter"]:
            phone.keyboard.press(key)
    shows(phone, "Mustang: move 3.")
    phone.keyboard.press("Tab")
    assert phone.evaluate("document.activeElement.ariaLabel") == "1"


def test_a_tournament_between_its_heats(serve, visit):
    names = ["Mia", "Tom", "Ana", "Bo", "Cy", "Dee", "Eli", "Flo"]
    run("tournament", "new", "Cup", *names, "--format=single", "--laps=1", "--lap-length=7")
    table = serve("serve")
    phone, tv = visit(table.remote), visit(table.watch)
    shows(tv, "On deck: Bo v Cy")
    answer(phone, "Heat 1: Mia v Flo", "Race")
    answer(phone, "Mia, throw", "5", "5", "Send")
    answer(phone, "Flo, throw", "1", "1", "Send")
    answer(phone, "Mia wins", "Next heat")
    answer(phone, "Heat 2", "Undo")
    shows(phone, "which the companion refereed")
    answer(phone, "Heat 2", "Cy won on another track")
    shows(tv, "✓ Cy")
    look("bracket", phone, tv)
    for number, name in enumerate(("Tom", "Ana", "Mia", "Ana", "Ana"), 3):
        answer(phone, f"Heat {number}", f"{name} won on another track")
    shows(tv, "Ana: Is the champion!")
    look("podium", phone, tv)


def test_the_scoreboard_speaks_only_when_asked(serve, visit):
    table = serve(*PLAY)
    tv = visit(table.watch)
    tv.evaluate(  # There is no loudspeaker.
        """() => {
            window.said = [];
            speechSynthesis.speak = (words) => {
                said.push(words.text);
                queueMicrotask(words.onend);
            };
        }"""
    )
    table.program.send("3 4")
    shows(tv, "Mustang: move 7.")
    tap(tv, "Speak: off")
    table.program.send("6 6")
    wait_until(lambda: len(tv.evaluate("said")) == 3)
    assert tv.evaluate("said") == ["Camaro: move 6.", "Engine blown!", "Mustang, throw 2 dice"]


def test_a_name_cannot_reorder_the_text_after_it(serve, visit):
    table = serve("play", "speed", "Mia\u202eX", "Tom")
    for link in (table.watch, table.remote):
        page = visit(link)
        expect(page.locator("body")).to_contain_text("MiaX")
        assert "\u202e" not in page.locator("body").inner_text()

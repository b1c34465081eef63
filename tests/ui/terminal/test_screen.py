import pytest

from companion.engine.events import EventText
from companion.ui.terminal.drawing.big_letters import big_lines
from companion.ui.terminal.scene import Scene
from companion.ui.terminal.screen import lay_out
from tests.support.fair import FAIR
from tests.support.races import THROWS
from tests.support.tables import Seated, reloaded

ODD_NAMES = ["赤い車" * 9, "Zoë", "[red]x", "a\x1b[2J\nb", "مرحبا\u202e", "W" * 60, "7", "🚗"]


def scene_after(table, *lines):
    scene = Scene(table.report).after(table.report)
    for line in lines:
        scene = scene.after(table.enter(line))
    return scene


def text_of(scene, width=80, height=22):
    return " ".join(" ".join(line.plain for line in lay_out(scene, width, height).lines).split())


@pytest.mark.parametrize("size", [(40, 22), (80, 22), (200, 58), (20, 8), (3, 1)])
@pytest.mark.parametrize("names", [ODD_NAMES, ODD_NAMES[:2], ["Mustang", "Camaro"]])
def test_every_screen_fits_and_holds_no_control_character(log, names, size):
    table = Seated(log, *names, at_terminal=True, laps=1, lap_length=12)
    scene = scene_after(table)
    for line in [
        "6 6 6",
        "\x1b]0;x\x07",
        "help",
        "roll",
        "undo",
        "fix 1 1 1",
        "no",
        *["roll"] * 24,
    ]:
        scene = scene.after(table.enter(line))
        lines = lay_out(scene, *size).lines
        assert len(lines) <= size[1]
        assert all(line.cell_len <= max(size[0], 20) for line in lines)
        assert all(char >= " " and char != "\u202e" for line in lines for char in line.plain)


def test_eight_cars_all_show_in_40_columns(log):
    text = text_of(scene_after(Seated(log, *"ABCDEFGH"), "6 6"), 40, 18)
    assert "8 H lap 1/2 nitro ready" in text
    assert "A: move 6. Engine blown!" in text


@pytest.mark.parametrize("line", ["7", "help", "rules", "moves", "nitro", "place Mustang +1"])
def test_the_last_move_stays_in_view(log, line):
    scene = scene_after(Seated(log), *THROWS[:8], line)
    assert "Camaro: move 9. Engine blown!" in text_of(scene)


def test_a_spot_that_place_has_corrected_is_not_left_showing(log):
    scene = scene_after(Seated(log), "3 4", "place Mustang +1", "nitro")
    assert "7 past the line" not in text_of(scene)


def test_after_undo_the_throw_before_is_not_announced_as_new(log):
    text = text_of(scene_after(Seated(log), "3 4", "4 4", "undo"))
    assert "Took back Camaro's 4 4" in text
    assert "Last: [3] [4] Mustang: move 7." in text


def test_the_last_throw_is_drawn_with_its_pips(log):
    assert text_of(scene_after(Seated(log), "2 5 6")).count("●") == 13


def test_large_letters_leave_out_a_name_that_they_cannot_draw():
    def drawn(text):
        return [line.plain for line in big_lines([EventText(text, "Move 1")], 80, 3)]

    assert drawn("赤: move 1.") == [
        "█▄ ▄█ ▄▀▀▄ █   █ █▀▀    ▄█ ",
        "█ ▀ █ █  █ ▀▄ ▄▀ █▀      █ ",
        "▀   ▀  ▀▀    ▀   ▀▀▀    ▀▀▀",
    ]
    assert drawn("Zoë: move 1.") == drawn("Zoe: move 1.") != drawn("赤: move 1.")


def test_every_kind_of_prompt_is_answered_by_a_line_and_drawn(log):
    table = Seated(log, "A", "B", game=FAIR, rounds=1)
    kinds, scene = [], Scene(table.report)
    for line in ("B right", "left", "roll", "hhc", "bonus B 2", "none", "", "My title"):
        kinds.append(table.view.prompt.describe()["kind"])
        table.type(line)
        scene = scene.after(table.report)
        assert len(lay_out(scene, 40, 22).lines) == 22
    assert kinds == ["choice", "choice", "draw", "dice", "pick", "pick", "number", "text"]
    assert table.view.outcome.winners == ("A", "B")
    assert reloaded(table.match).head.state == table.match.head.state

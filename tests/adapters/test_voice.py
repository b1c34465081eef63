"""The real espeak-ng. Only the loudspeaker is stood in for, by a file."""

import os
import shutil
import wave

import pytest

from adapters.outputs import voice
from tests.support.processes import PATIENCE, records, run, wait_until
from tests.support.races import PLAY, THROWS

SPEAKER = """#!/bin/sh
text=$(cat)
while [ -e "{folder}/busy" ]; do sleep 0.05 2>&-; done
printf '%s' "$text" | "{engine}" "$@" -w "{folder}/last.wav" || exit 1
printf '%s\\n' "$text" >>"{folder}/said"
"""


@pytest.fixture
def engine(tmp_path, monkeypatch):
    real = shutil.which("espeak-ng")
    assert real, "espeak-ng is missing: make test installs it."
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def install(script=SPEAKER):
        (tmp_path / "espeak-ng").write_text(script.format(folder=tmp_path, engine=real))
        (tmp_path / "espeak-ng").chmod(0o755)
        (tmp_path / "said").touch()
        return lambda: (tmp_path / "said").read_text().splitlines()

    return install


def test_a_slow_voice_skips_prompts_but_no_move_and_holds_nothing_up(engine, tmp_path, start):
    said = engine()
    (tmp_path / "busy").touch()
    game = start(*PLAY, "--dice=typed", "--speak")
    for faces in THROWS[:14]:
        game.send(faces)
    wait_until(lambda: game.all("status") and game.all("status")[-1]["over"])
    game.send("rules")
    game.next("notice", "How to play")  # So the voice has been told of the last move.
    assert said() == []
    (tmp_path / "busy").unlink()
    wait_until(lambda: "Mustang wins!" in said())
    assert game.finish() == 0
    moves = [event["text"] for event in game.all("event") if event["event"] == "moved"]
    assert [text for text in said() if ": move " in text] == moves
    assert {"Engine blown!", "Mustang wins!"} <= set(said())
    assert not any(text.endswith(("dice", "die")) for text in said())
    with wave.open(str(tmp_path / "last.wav")) as sound:
        assert sound.getnframes() > sound.getframerate() / 2


def test_it_says_it_again_and_names_stay_words(engine, tmp_path, start):
    said = engine()
    game = start("play", "speed", "$(exit) [[h@l]]\x01", "Blue", "--dice=typed", "--speak")
    game.send("3 4")
    wait_until(lambda: "Blue, throw 2 dice" in said())
    game.send("repeat")
    wait_until(lambda: said().count("Blue, throw 2 dice") == 2)
    assert said().count("$(exit)   h@l   : move 7.") == 2


def test_a_hidden_hand_is_never_said(engine, start):
    said = engine()
    game = start("play", "bmx", "Blue", "Green", "--set=bags=computer", "--dice=typed", "--speak")
    game.send("look")
    game.send("nonsense")
    wait_until(lambda: any("nonsense" in text for text in said()))
    assert not any("=" in text for text in said())


@pytest.mark.parametrize(
    "script", ["#!/bin/sh\nexit 3\n", "#!/bin/sh\necho 'error: no card' >&2\n"]
)
def test_a_voice_that_fails_is_reported_once(engine, start, script):
    engine(script)
    game = start(*PLAY, "--dice=typed", "--speak")
    game.next("notice", "cannot be heard")
    for faces in THROWS[:4]:
        game.send(faces)
    assert (game.finish(), len(game.all("notice")), game.all("status")[-1]["moves"]) == (0, 1, 4)


def test_a_voice_that_hangs_is_cut_off(engine, monkeypatch):
    engine("#!/bin/sh\nexec sleep 600\n")
    monkeypatch.setattr(voice, "PATIENCE", 0)
    speaker, complaints = voice.Voice(), []
    speaker.start(complaints.append)
    speaker.say([voice.Sentence("A", can_go_stale=False)] * 2, moved_on=False)
    speaker.stop(PATIENCE)
    assert [remark.text for remark in complaints] == [
        "The voice hangs. The game goes on without it."
    ]


def test_without_an_engine_it_says_what_to_install(tmp_path):
    done = run(
        *PLAY, "--dice=typed", "--speak", "--json", lines=THROWS, env={"PATH": str(tmp_path)}
    )
    assert "install espeak-ng" in records(done, "notice")[0]["message"]

"""The system's speech engine. Text reaches it on standard input, never as a command."""

import re
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Sequence
from threading import Lock
from typing import NamedTuple

from adapters.device import Remark
from adapters.outputs.background import BackgroundOutput

PATIENCE = 10.0
_SECONDS_A_LETTER = 0.2
_LONGEST_BACKLOG = 2000
_WINDOWS_SCRIPT = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech; "
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())"
)
_ESPEAK = ("--stdin", "-b", "1", "-s", "155")
_ENGINES: dict[str, Sequence[str]] = {
    "darwin": ("say", "-f", "-"),
    "win32": ("powershell", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS_SCRIPT),
}
# Engines take double brackets and control characters as commands.
_NOT_WORDS = re.compile(r"[\[\]\x00-\x1f\x7f-\x9f]")


class Sentence(NamedTuple):
    """Something to say. If it `can_go_stale`, it is skipped once the game has moved on."""

    text: str
    can_go_stale: bool


class Voice(BackgroundOutput):
    """Speaks sentences one after another, through the system's speech engine."""

    def __init__(self) -> None:
        super().__init__()
        self._command: Sequence[str] | None = None
        self._lock = Lock()
        self._moves = 0
        self._waiting: deque[Sentence] = deque(maxlen=_LONGEST_BACKLOG)
        self._speaking: tuple[subprocess.Popen[bytes], Sentence] | None = None

    def start(self, complain: Callable[[Remark], None]) -> None:
        self._command = _engine()
        super().start(complain)
        if self._command is None:
            self._report_failure("There is no speech engine: install espeak-ng.")

    def say(self, sentences: Sequence[Sentence], *, moved_on: bool) -> None:
        """Queue sentences. If the game has `moved_on`, first drop or cut off the stale ones."""
        with self._lock:
            if moved_on:
                self._moves += 1
                kept = [sentence for sentence in self._waiting if not sentence.can_go_stale]
                self._waiting = deque(kept, maxlen=_LONGEST_BACKLOG)
                if self._speaking and self._speaking[1].can_go_stale:
                    self._stop_speaking()
            self._waiting += sentences
        self._woken.set()

    def stop(self, patience: float = 0.0) -> None:
        """Stop speaking, after up to `patience` seconds for the sentences that cannot go stale."""
        self.say((), moved_on=True)
        super().stop(patience)
        with self._lock:
            self._waiting.clear()
            self._stop_speaking()

    def _stop_speaking(self) -> None:
        if self._speaking:
            self._speaking[0].kill()
            self._speaking = None

    def _run(self) -> None:
        while (command := self._command) and (self._waiting or not self._stopping):
            if not self._waiting:
                self._woken.wait()
                self._woken.clear()
            elif trouble := self._speak_next(command):
                self._report_failure(f"The voice {trouble}. The game goes on without it.")

    def _speak_next(self, command: Sequence[str]) -> str:
        with self._lock:
            if not self._waiting:
                return ""
            sentence, moves = self._waiting.popleft(), self._moves
        try:
            engine = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
            )
        except OSError as error:
            return f"does not start ({error.strerror})"
        with self._lock:
            self._speaking = engine, sentence
            if sentence.can_go_stale and moves != self._moves:  # While the engine was starting.
                self._stop_speaking()
        text = _NOT_WORDS.sub(" ", sentence.text).encode(errors="replace")
        with engine:
            try:
                _, errors = engine.communicate(text, PATIENCE + _SECONDS_A_LETTER * len(text))
            except subprocess.TimeoutExpired:
                engine.kill()
                return "hangs"
            finally:
                was_interrupted, self._speaking = self._speaking is None, None
        # espeak-ng exits with status 0 even when it found no loudspeaker.
        failed = engine.returncode or re.search(rb"^error:", errors, re.MULTILINE)
        return "cannot be heard: check the sound output" if failed and not was_interrupted else ""


def _engine() -> Sequence[str] | None:
    choices = (_ENGINES.get(sys.platform), ("espeak-ng", *_ESPEAK), ("espeak", *_ESPEAK))
    return next((command for command in choices if command and shutil.which(command[0])), None)

"""The real program, on pipes and on a pty."""

import fcntl
import json
import os
import queue
import re
import select
import struct
import subprocess
import sys
import termios
import threading
import time

import pyte

from companion.ui.text.typed import KEY_PAUSE

COMPANION = (sys.executable, "-m", "companion")
PATIENCE = 120
"""Seconds. Only a test that is about to fail waits this long."""
_WITH_AN_ENDLESS_KEY_PAUSE = """
import companion.__main__, companion.ui.text.typed
companion.ui.text.typed.KEY_PAUSE = 1e9
companion.__main__.main()
"""
_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def run(*arguments, lines=(), data=None, env=None, **options):
    data = "".join(f"{line}\n" for line in lines).encode() if data is None else data
    done = subprocess.run(
        [*COMPANION, *arguments],
        input=data,
        capture_output=True,
        timeout=PATIENCE,
        env=os.environ | (env or {}),
        **options,
    )
    done.out, done.err = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.err
    return done


def records(done, kind=None):
    found = [json.loads(line) for line in done.out.splitlines()]
    return [record for record in found if kind is None or record["type"] == kind]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


class Running:
    """The program on pipes, with the JSON records that it has printed so far."""

    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [*COMPANION, *arguments, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.seen = []
        self._records = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                if line.endswith(b"\n"):
                    self.seen.append(json.loads(line))
                    self._records.put(self.seen[-1])
        self._records.put(None)

    def send(self, line):
        os.write(self.process.stdin.fileno(), f"{line}\n".encode())

    def next(self, kind, containing=""):
        while record := self._records.get(timeout=PATIENCE):
            if record["type"] == kind and containing in record.get("message", ""):
                return record
        raise AssertionError(f"it ended without a {kind}: {self.seen[-3:]}")

    def all(self, kind):
        return [record for record in self.seen if record["type"] == kind]

    def finish(self):
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self._reader.join()
        return status

    def kill(self):
        self.process.kill()
        self.finish()


class TerminalSession:
    """The program on a pty, read through a terminal emulator."""

    def __init__(self, *arguments, columns=80, rows=24, env=None, keys_are_held=False):
        """With `keys_are_held`, the program takes every key after the first for a quick one,
        however long a busy computer makes it wait between the two.
        """
        program = (sys.executable, "-c", _WITH_AN_ENDLESS_KEY_PAUSE) if keys_are_held else COMPANION
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self._first_modes = termios.tcgetattr(slave)
        self.process = subprocess.Popen(
            [*program, *arguments],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | (env or {}),
            start_new_session=True,
        )
        os.close(slave)
        self.raw = b""
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)

    @property
    def text(self):
        """The screen, with its line breaks and runs of spaces as single spaces."""
        while select.select([self._master], [], [], 0.02)[0]:
            try:
                data = os.read(self._master, 65536)
            except OSError:
                data = b""
            if not data:
                break
            self.raw += data
            self._stream.feed(data)
        return " ".join(" ".join(self._screen.display).split())

    @property
    def cursor_line(self):
        """The line that the cursor is on, as of the last look at `text`."""
        return self._screen.display[self._screen.cursor.y].rstrip()

    @property
    def is_restored(self):
        """Whether the terminal's modes, cursor and screen are as the program found them."""
        # These switch the second screen and bracketed paste on (h) and off (l).
        are_off = all(
            self.raw.rfind(mode + b"h") <= self.raw.rfind(mode + b"l")
            for mode in (b"\x1b[?1049", b"\x1b[?2004")
        )
        modes = termios.tcgetattr(self._master)
        return are_off and modes == self._first_modes and not self._screen.cursor.hidden

    def shows(self, *texts):
        self._wait(texts, lambda screen: all(text in screen for text in texts))

    def asks(self, prompt=">"):
        """Wait until the cursor stands on this line, which the program draws once it reads keys."""
        self._wait(f"the prompt {prompt}", lambda screen: self.cursor_line == prompt)

    def keys(self, keys):
        os.write(self._master, keys.encode())

    def enter(self, line, *then_shows):
        self.keys(line + "\r")
        self.shows(*then_shows)

    def pause(self):
        """Wait so long that the next key is not taken for a held one.

        Call it when the screen shows the reply to the last key. The program then began to count
        before this did, so a busy computer can only make the pause longer.
        """
        self.asks()
        time.sleep(KEY_PAUSE)

    def answer(self, keys, *then_prints):
        """Send keys, and wait for new output. Unlike `shows`, older lines do not count."""
        start = len(self.raw)

        def is_printed(screen):
            new = _ESCAPE_CODE.sub(" ", self.raw[start:].decode(errors="replace"))
            return all(text in " ".join(new.split()) for text in then_prints)

        self.keys(keys)
        self._wait(then_prints, is_printed)

    def press(self, key, *then_prints):
        """One of the organiser's keys, which counts only after a pause."""
        self.pause()
        self.answer(key, *then_prints)

    def _wait(self, wanted, condition):
        try:
            wait_until(lambda: condition(self.text))
        except AssertionError:
            raise AssertionError(f"{wanted} not on:\n" + "\n".join(self._screen.display)) from None

    def exit_status(self):
        wait_until(lambda: self.text is not None and self.process.poll() is not None)
        assert "Traceback" not in self.text
        return self.process.returncode

    def kill(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

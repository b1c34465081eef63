"""The real program, on pipes and on a pty."""

import fcntl
import json
import os
import queue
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
PATIENCE = 40


def run(*arguments, lines=(), data=None, env=None, **options):
    data = "".join(f"{line}\n" for line in lines).encode() if data is None else data
    done = subprocess.run(
        [*COMPANION, *arguments],
        input=data,
        capture_output=True,
        timeout=120,
        env=os.environ | (env or {}),
        **options,
    )
    done.out, done.err = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.err
    return done


def records(done, kind=None):
    found = [json.loads(line) for line in done.out.splitlines()]
    return [record for record in found if kind in (None, record["type"])]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


class Running:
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
    def __init__(self, *arguments, columns=80, rows=24, env=None):
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.process = subprocess.Popen(
            [*COMPANION, *arguments],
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

    def shows(self, *texts):
        try:
            wait_until(lambda: all(text in self.text for text in texts))
        except AssertionError:
            raise AssertionError(f"{texts} not on:\n" + "\n".join(self._screen.display)) from None

    def keys(self, keys):
        os.write(self._master, keys.encode())

    def enter(self, line, *then_shows):
        self.keys(line + "\r")
        self.shows(*then_shows)

    def pause(self):
        time.sleep(KEY_PAUSE + 0.2)

    def exit_status(self):
        wait_until(lambda: self.text is not None and self.process.poll() is not None)
        assert "Traceback" not in self.text
        return self.process.returncode

    def kill(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

"""Runs the manual's commands, with stand-ins for the hardware and the network."""

import os
import re
import shlex
import signal
import subprocess
import time
import tty
from contextlib import ExitStack, closing
from functools import cached_property, partial
from http.client import HTTPConnection
from itertools import combinations
from subprocess import PIPE, STDOUT

import cv2

from tests.docs.manual import COMPANION, ROOT, program_environment
from tests.rigs.pictures.film import Film
from tests.rigs.pixels_die import FakePixelsDie
from tests.support.processes import PATIENCE
from tests.support.tray_user import key_in

LONG_TIMEOUTS = ROOT / "tests" / "rigs" / "long_timeouts"


class Program:
    """The real program, with a pipe in place of the keyboard."""

    def __init__(self, arguments, folder, environment):
        self.command = shlex.join(["companion", *arguments])
        self._file = folder / "output"
        with self._file.open("wb") as output:
            self.process = subprocess.Popen(
                [*COMPANION, *arguments],
                stdin=PIPE,
                stdout=output,
                stderr=STDOUT,
                cwd=folder,
                env=environment,
            )

    @property
    def output(self):
        return self._file.read_text("utf-8", errors="replace")

    def wait_until(self, condition, what):
        """Returns the condition's first true value."""
        deadline = time.monotonic() + PATIENCE
        while True:
            is_running = self.process.poll() is None
            if result := condition():
                return result
            problem = f"{self.command} did not {what}. It printed:\n{self.output}"
            assert is_running, problem
            assert time.monotonic() < deadline, problem
            time.sleep(0.05)

    def finish(self, typed=(), statuses=(0,)):
        self.process.communicate("".join(f"{line}\n" for line in typed).encode(), 3 * PATIENCE)
        status = self.process.returncode
        assert status in statuses, f"{self.command} ended with status {status}:\n{self.output}"
        assert "Traceback" not in self.output, self.output
        return self.output

    def interrupt(self):
        """Presses Ctrl-C. The status is 130 if that interrupts a game, and otherwise 0."""
        assert self.process.poll() is None, f"{self.command} ended by itself:\n{self.output}"
        self.process.send_signal(signal.SIGINT)
        return self.finish(statuses=(0, 130))

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()


class Runner(ExitStack):
    """Runs one page's commands in one folder. `fixture` gets a pytest fixture by its name."""

    def __init__(self, folder, fixture):
        super().__init__()
        self.folder = folder
        self._fixture = fixture
        # Each device throws other faces, so that an earlier throw cannot pass for its own.
        self._throws = combinations(range(1, 7), 2)

    def run(self, shown, typed):
        """Returns what the command printed."""
        arguments, checks = list(shown), []
        for prepare in (
            self._dice,
            self._listing,
            self._photo,
            self._flash,
            self._voice,
            self._web,
        ):
            if check := prepare(arguments):
                checks.append(check)
        if any(word not in arguments for word in shown):
            # A word was replaced. With --help, the page's own line is parsed but not run.
            self._start([*shown, "--help"]).finish()
        program = self._start(arguments)
        for check in checks:
            check(program)
        return program.interrupt() if _runs_until_stopped(arguments) else program.finish(typed)

    def _start(self, arguments):
        environment = program_environment()
        environment["PATH"] = f"{self.folder / 'bin'}{os.pathsep}{environment['PATH']}"
        if {"--dice", "--speak"} & set(arguments):
            environment["PYTHONPATH"] += f"{os.pathsep}{LONG_TIMEOUTS}"
        program = Program(arguments, self.folder, environment)
        self.callback(program.kill)
        return program

    # Each of the next six sets up what a command needs, and points the arguments at it. It returns
    # a function that checks the running program, or None if there is nothing to check.

    def _dice(self, arguments):
        if arguments[:2] == ["dice", "check"] and "--dice" not in arguments:
            arguments += ["--dice", "serial"]
        if "--dice" not in arguments:
            return None
        position = arguments.index("--dice") + 1
        source = arguments[position]
        if source in ("typed", "rng"):
            return None
        first, second = next(self._throws)
        arguments[position], throw = self._device(source, first, second)
        announced = re.compile(rf"\[{first}\] \[{second}\]|Throw: {first} {second}")

        def check(program):
            throw(program)
            program.wait_until(lambda: announced.search(program.output), "announce the throw")

        return check

    def _device(self, source, first, second):
        """The value of --dice for a stand-in, and a function that throws once it is connected."""
        match source.partition(":")[0]:
            case "webcam":
                film = Film(4, (320, 240), 45).rest().throw(first, second).rest()
                return f"webcam:{film.save(self.folder / 'webcam.avi')}", lambda program: None
            case "lines":
                cable = self._fixture("cable")
                return f"lines:{cable.port}", partial(_print_line, cable, f"{first} {second}")
            case "serial":
                board = self._fixture("board")
                return f"serial:{board.port}", lambda program: key_in(board, f"{first}{second}#")
            case "ble":
                board, _ = self._fixture("ble_tray")()
                return source, lambda program: key_in(board, f"{first}{second}#")
            case "pixels":
                bluez = self._fixture("bluez")
                return source, partial(_roll_pixels, bluez, self._pixels, (first, second))
        raise AssertionError(f"There is no stand-in for --dice {source}.")

    def _listing(self, arguments):
        if arguments[:2] != ["dice", "list"]:
            return None
        options = [f"--dice pixels:{die.name}" for die in self._pixels]
        return lambda program: program.wait_until(
            lambda: all(option in program.output for option in options), "list the dice"
        )

    def _photo(self, arguments):
        if "throw.jpg" in arguments:
            frame = Film(3, (640, 300), 90).place(3, 5).rest(1).frames[0]
            cv2.imwrite(str(self.folder / "throw.jpg"), frame)

    def _flash(self, arguments):
        """MicroPython's prompt stands in for the board, and a folder for its flash memory."""
        if arguments[:2] != ["tray", "install"]:
            return None
        (flash := self.folder / "flash").mkdir()
        board, host = os.openpty()
        tty.setraw(host)
        self.callback(os.close, board)
        self.callback(os.close, host)
        prompt = subprocess.Popen(
            [self._fixture("micropython")], stdin=board, stdout=board, cwd=flash
        )
        self.enter_context(prompt)
        self.callback(prompt.kill)
        arguments += ["--port", os.ttyname(host)]
        return lambda program: program.wait_until((flash / "main.py").exists, "write main.py")

    def _voice(self, arguments):
        if "--speak" not in arguments:
            return None
        (folder := self.folder / "bin").mkdir(exist_ok=True)
        (spoken := self.folder / "spoken").write_text("")
        for engine in ("espeak-ng", "say"):
            (folder / engine).write_text("#!/bin/sh\ncat >> spoken\n")
            (folder / engine).chmod(0o755)
        return lambda program: program.wait_until(spoken.read_bytes, "speak")

    def _web(self, arguments):
        """The pages are served on loopback only, on whichever port is free."""
        if not {"serve", "--web", "--lan"} & set(arguments):
            return None
        arguments[:] = [word for word in arguments if word != "--lan"] + ["--port", "0"]
        return _open_both_links

    @cached_property
    def _pixels(self):
        dice = [FakePixelsDie("Red", 1), FakePixelsDie("Blue", 2)]
        for die in dice:
            self._fixture("bluez").add(die)
        return dice


def _runs_until_stopped(arguments):
    """Whether the command goes on after its input has ended."""
    if arguments[:2] == ["dice", "check"]:
        return not arguments[-1].startswith("webcam")  # The video ends by itself.
    return arguments[:1] == ["serve"]


def _open_both_links(program):
    for name in ("Play", "Watch"):
        link = re.compile(rf"{name}: http://127\.0\.0\.1:(\d+)(/\S*)\s")
        port, path = program.wait_until(
            lambda link=link: link.search(program.output), f"give the {name} link"
        ).groups()
        with closing(HTTPConnection("127.0.0.1", int(port), timeout=PATIENCE)) as connection:
            connection.request("GET", path)
            assert connection.getresponse().status == 200


def _print_line(cable, line, program):
    program.wait_until(lambda: cable.port in program.output, "open the port")
    cable.write(f"{line}\n".encode())


def _roll_pixels(bluez, dice, faces, program):
    names = ", ".join(sorted(die.name for die in dice))
    program.wait_until(lambda: names in program.output, "connect to the dice")

    def roll():
        for die in dice:
            die.throw()
        for die, face in zip(dice, faces, strict=True):
            die.land(face)

    bluez.call(roll)

"""The processor time and peak memory of one command.

Linux counts a parent's memory in its child's peak, and the benchmarks have large libraries loaded.
So this file is also a small program, which starts the command and reports on it.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Usage(NamedTuple):
    """What a command took."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def usage_of(command: Sequence[str | Path], folder: Path, *, is_refused: bool = False) -> Usage:
    """Run the command in that folder. Raises `RuntimeError` unless it ends as expected."""
    launcher = [sys.executable, "-I", __file__, *command]
    done = subprocess.run(launcher, cwd=folder, capture_output=True, text=True, check=True)
    status, seconds, megabytes = map(float, done.stdout.split())
    if (status <= 0 if is_refused else status != 0) or "Traceback" in done.stderr:
        raise RuntimeError(f"{command} ended with status {status:.0f}: {done.stderr[-500:]}")
    return Usage(seconds, megabytes)


def _report(command: list[str]) -> None:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    peak_bytes = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, peak_bytes / 1e6)


if __name__ == "__main__":
    _report(sys.argv[1:])

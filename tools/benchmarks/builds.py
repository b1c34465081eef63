"""The two versions of the program that the benchmarks compare: this checkout and the release."""

import compileall
import io
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

RELEASED_COMMIT = "e49dcdd"
_PACKAGES = ("companion", "adapters", "firmware")


class Build(NamedTuple):
    """One version of the program's source, in a folder."""

    name: str
    folder: Path

    def command(self, *arguments: str | Path) -> list[str | Path]:
        """Run this with `cwd=self.folder`, so that Python finds this build's code first."""
        return [sys.executable, "-m", "companion", *arguments]

    def compile(self) -> None:
        """Write its bytecode, as an installed copy has it, so that no run pays for compiling."""
        for package in _PACKAGES:
            compileall.compile_dir(self.folder / package, quiet=1)


TODAY = Build("today", Path(__file__).resolve().parents[2])


def released_build(scratch: Path) -> Build:
    """Extract the released commit into the scratch folder."""
    command = ["git", "archive", "--format=zip", RELEASED_COMMIT, *_PACKAGES]
    archive = subprocess.run(command, cwd=TODAY.folder, stdout=subprocess.PIPE, check=True).stdout
    build = Build("release", scratch / "release")
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        files.extractall(build.folder)
    build.compile()
    return build

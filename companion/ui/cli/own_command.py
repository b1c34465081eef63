"""How to start this program again, for hints that the user will copy."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path


def own_command(*arguments: object) -> str:
    words = [*_program(), *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _program() -> list[str]:
    if shutil.which("companion"):
        return ["companion"]
    script = Path(sys.argv[0])
    if script.suffix == ".py":
        return [sys.executable, "-m", "companion"]
    with suppress(ValueError, OSError):
        if (nearby := script.absolute().relative_to(Path.cwd())).parent.name:
            return [str(nearby)]
    return [str(script.absolute())]

"""Records what a released companion stores and prints, as the fixtures in tests/release.

    python -m tools.scripts.record_release PATH/TO/RELEASED/companion tests/release/VERSION

A release is recorded once. Never record it again to make a test pass.
"""

import json
import lzma
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.scripts import release_commands as commands

Command = tuple[str, str]


def record(program: str, folder: Path, script: Sequence[Command]) -> list[dict[str, object]]:
    """Run the commands in the folder, on its log.db, and return what each one did."""
    folder.mkdir(exist_ok=True)
    for name, text in commands.FILES.items():
        (folder / name).write_text(text, "utf-8")
    recorded: list[dict[str, object]] = []
    for command_line, typed in script:
        arguments = ["--json", *shlex.split(command_line)]
        lines = [line for line in typed.split("|") if line]
        done = subprocess.run(
            [program, *arguments],
            input="".join(f"{line}\n" for line in lines).encode(),
            capture_output=True,
            cwd=folder,
            env=os.environ | {"COMPANION_DB": "log.db"},
        )
        records = [json.loads(line) for line in done.stdout.splitlines()]
        for notice in records:
            if notice.get("topic") == "join":  # Its links hold this run's access tokens.
                notice |= {"message": "", "details": []}
        recorded.append(
            {"arguments": arguments, "input": lines, "status": done.returncode, "records": records}
        )
    return recorded


def dump(log: Path) -> str:
    """The log as SQL, with the two numbers that mark the file as a log of its format."""
    with closing(sqlite3.connect(log)) as connection:
        marks = [
            f"PRAGMA {name} = {connection.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version")
        ]
        return "\n".join([*marks, *connection.iterdump(), ""])


def main(program: str, fixtures: Path, scratch: Path) -> None:
    frozen = scratch / "frozen"
    recordings = {"filling the log": record(program, frozen, commands.GAMES + commands.TOURNAMENTS)}
    subprocess.run([program, "export", "export.jsonl", "--db", "log.db"], cwd=frozen, check=True)
    for name, script in {"playing on": commands.PLAYING_ON, "reading": commands.READING}.items():
        recordings[name] = record(program, shutil.copytree(frozen, scratch / name), script)
    for name, script in {
        "other games": commands.OTHER_GAMES,
        "other tournaments": commands.OTHER_TOURNAMENTS,
        "analysis": commands.ANALYSIS,
    }.items():
        recordings[name] = record(program, scratch / name, script)

    fixtures.mkdir(exist_ok=True)
    for name, text in {
        "log.sql": dump(frozen / "log.db"),
        "export.jsonl": (frozen / "export.jsonl").read_text("utf-8"),
        "commands.json": json.dumps({"files": commands.FILES, "recordings": recordings}, indent=1),
    }.items():
        (fixtures / f"{name}.xz").write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(str(Path(sys.argv[1]).absolute()), Path(sys.argv[2]), Path(temporary))

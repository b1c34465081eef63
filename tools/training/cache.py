"""The folder that keeps what is slow to make: the drawn scenes, and each network's progress."""

import pickle
from pathlib import Path
from typing import Any

CACHE_FOLDER = Path(".tools/scenes")


def write(file: Path, value: object) -> None:
    """Store the value. If the program is stopped meanwhile, the file stays as it was."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f"{file.name}.unfinished")
    with unfinished.open("wb") as out:
        pickle.dump(value, out)
    unfinished.replace(file)


def read(file: Path) -> Any:
    with file.open("rb") as stored:
        return pickle.load(stored)


def progress_file(training: str) -> Path:
    return CACHE_FOLDER / f"{training.replace(' ', '_')}.progress"

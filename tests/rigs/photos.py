"""Lists the labelled photos of real dice, which are kept outside the project."""

import csv
import os
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(
    os.environ.get("DICE_PHOTOS") or Path(__file__).parents[3] / "shared" / "data" / "dice-photos"
)
ABSENT = "There are no labelled photos: set DICE_PHOTOS to their folder."
CORRECTIONS = {"cup_mixed/00059_a2c53a1b.jpg": "2 3 6"}
"""Model-labelled. The published label is 2 5 6, but the large die has three pips in a row."""


class Photo(NamedTuple):
    """A photo of real dice, with the faces that it shows."""

    path: Path
    kind: str
    """`cup` or `stress`."""
    faces: list[int]
    is_set_aside: bool
    """True for every third photo of a set. These are not used to choose thresholds or weights."""


def labelled_photos() -> list[Photo]:
    if not (labels := FOLDER / "labels.csv").exists():
        return []
    rows = list(csv.DictReader(labels.read_text().splitlines()))
    photos = []
    for name in sorted({row["set"] for row in rows}):
        in_set = sorted((row["file"], row["faces"]) for row in rows if row["set"] == name)
        for index, (file, faces) in enumerate(in_set):
            kind, numbers = (
                name.partition("_")[0],
                sorted(map(int, CORRECTIONS.get(file, faces).split())),
            )
            photos.append(Photo(FOLDER / file, kind, numbers, index % 3 == 2))
    return photos

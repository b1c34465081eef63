"""DerbyNet's sample rosters, which are read where they are."""

import os
from pathlib import Path

import pytest

from tests.support.rosters import names

FOLDER = Path(os.environ.get("ROSTERS") or Path(__file__).parents[4] / "shared/data/rosters")
SAMPLE = ['Adolfo "Dolf" Asher', "Cañumil Calero", "Owen O'Leary", "Darrell & Darrell Delaughter"]


@pytest.mark.parametrize(
    ("file", "count", "some"),
    [
        ("sample-names-Mac.csv", 82, SAMPLE),
        ("sample-names-Windows.csv", 82, SAMPLE),
        ("sample-names.xlsx", 82, SAMPLE),
        ("sample-names-last-comma-first.csv", 82, ['Adolfo "Dolf" Asher', "Darrin Denny"]),
        ("divided-roster.csv", 49, ["Lucius Lemon", "Isobel Ivester", "Melanie Meacham"]),
        ("outlaw-class.csv", 14, ["Doc Holliday", "Sundance Kid", "Billy Kid"]),
    ],
)
def test_it_is_read_with_no_question(file, count, some):
    if not FOLDER.exists():
        excuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        excuse("There are no sample rosters: set ROSTERS to their folder.")
    found = names((FOLDER / file).read_bytes())
    assert len(found) == count
    assert set(some) <= set(found)

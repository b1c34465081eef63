"""DerbyNet's sample rosters, which are read where they are."""

import pytest

from tests.support.rosters import names, real_roster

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
    found = names(real_roster(file).read_bytes())
    assert len(found) == count
    assert set(some) <= set(found)

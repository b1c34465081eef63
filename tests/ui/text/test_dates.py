from datetime import date, timedelta

import pytest

from companion.engine.errors import Ambiguous, Unreadable
from companion.ui.text.dates import read_date


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-14",
        "2026/3/14",
        " 14.3.2026 ",
        "14/03/2026",
        "3/14/2026",
        "14 March 2026",
        "14-MAR-2026",
        "March 14th, 2026",
    ],
)
def test_a_date_is_read_as_people_write_it(text):
    assert read_date(text) == date(2026, 3, 14)


def test_dots_put_the_day_first_but_slashes_are_never_guessed():
    assert read_date("1.2.2026") == date(2026, 2, 1)
    assert read_date("2/2/2026") == date(2026, 2, 2)
    with pytest.raises(Ambiguous, match="2 January 2026 or 1 February 2026"):
        read_date("01/02/2026")


def test_yesterday():
    assert read_date("Yesterday") == date.today() - timedelta(days=1)


@pytest.mark.parametrize("text", ["", "14.3.26", "2026-02-30", "soon", "3.14.2026"])
def test_anything_else_is_refused(text):
    with pytest.raises(Unreadable):
        read_date(text)

"""The first page of the manual quotes what a parent really sees."""

import re

import pytest

from tests.docs.manual import DOCS, Page
from tools.scripts.picture_first_race import play_first_race, text_of


@pytest.mark.slow
def test_every_quotation_appears_on_the_screen_during_the_race(db):
    screens = "\n".join(map(text_of, play_first_race(db).values()))
    quotations = re.findall(r'"([^"]+)"', Page(DOCS / "play" / "first-race.md").prose())
    assert len(quotations) > 10
    missing = [text for text in quotations if text not in " ".join(screens.split())]
    assert not missing, f"{missing} is on none of these screens:\n{screens}"

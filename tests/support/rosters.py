"""Reading rosters from text and from workbooks that a test makes."""

import io
import os
from pathlib import Path

import pytest
from openpyxl import Workbook

from companion.tournament.rosters.choices import Choices
from companion.tournament.rosters.racers import read_roster

FILES = Path(__file__).parents[1] / "tournament" / "rosters" / "files"
SAMPLES = Path(os.environ.get("ROSTERS") or Path(__file__).parents[3] / "shared/data/rosters")


def real_roster(name):
    """One of DerbyNet's sample rosters, which are read where they are."""
    if not SAMPLES.exists():
        excuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        excuse("There are no sample rosters: set ROSTERS to their folder.")
    return SAMPLES / name


def read(data, **choices):
    data = data.encode() if isinstance(data, str) else data
    return read_roster(data, "r.csv", Choices(**choices))


def names(data, **choices):
    return [racer.name for racer in read(data, **choices).racers]


def workbook(**sheets):
    """Each sheet is given as text with commas. One whose name starts with "Hidden" is hidden."""
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name.startswith("Hidden") else "visible"
        for line in text.splitlines():
            sheet.append([int(c) if c.isdecimal() else c or None for c in line.split(",")])
    book.save(file)
    return file.getvalue()

"""Fixtures that choose the timeouts of the programs that a test starts."""

import os
from pathlib import Path

import pytest

_FOLDER = Path(__file__).parent
_PROJECT = _FOLDER.parents[2]


@pytest.fixture(autouse=True)
def long_timeouts(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PYTHONPATH", f"{_FOLDER}{os.pathsep}{_PROJECT}")


@pytest.fixture
def real_timeouts(long_timeouts: None, monkeypatch: pytest.MonkeyPatch) -> None:
    """For a test that waits for a timeout to run out."""
    monkeypatch.setenv("PYTHONPATH", str(_PROJECT))

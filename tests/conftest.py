import pytest

from adapters.simulator.board import SimulatedBoard, find_micropython
from companion.store.log import Log
from tests.support.cable import Cable
from tests.support.processes import Running, TerminalSession


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """The log of every program that a test starts, so that none touches the user's."""
    path = tmp_path / "data" / "log.db"
    monkeypatch.setenv("COMPANION_DB", str(path))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    for name in ("COLUMNS", "LINES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return path


@pytest.fixture
def log(db):
    with Log(db) as opened:
        yield opened


@pytest.fixture(scope="session")
def micropython():
    return find_micropython() or pytest.fail("MicroPython is missing: make test installs it.")


@pytest.fixture
def board(micropython):
    with SimulatedBoard(micropython) as simulated:
        yield simulated


@pytest.fixture
def cable():
    with Cable() as plugged:
        yield plugged


def _starter(kind):
    started = []

    def start(*arguments, **options):
        started.append(kind(*arguments, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()


@pytest.fixture
def start():
    """Starts `companion --json` on pipes."""
    yield from _starter(Running)


@pytest.fixture
def terminal():
    """Starts `companion` on a pty."""
    yield from _starter(TerminalSession)

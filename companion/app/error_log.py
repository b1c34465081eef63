"""Errors that nobody expected. They go to a file, and the user is told where it is."""

import logging
from pathlib import Path

from platformdirs import user_log_path

from companion.engine.errors import Problem

_logger = logging.getLogger("companion")


class _ErrorFile(logging.FileHandler):
    """A log file that is created, with its folder, only when there is something to write."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
        except OSError:
            self.handleError(record)  # It then goes to standard error.


def error_file() -> Path:
    return user_log_path("companion", appauthor=False) / "errors.log"


def log_errors_to_file() -> None:
    """From now on, also for asyncio, the web server and the other libraries."""
    logging.basicConfig(
        level=logging.ERROR,
        format="%(asctime)s %(name)s, thread %(threadName)s: %(message)s",
        handlers=[_ErrorFile(error_file(), encoding="utf-8", delay=True, errors="replace")],
    )


def unexpected(error: BaseException) -> Problem:
    """Log an error with its traceback, and return what to tell the user."""
    _logger.error("An error that nobody expected", exc_info=error)
    file = error_file()
    return Problem(
        "Something went wrong in the companion itself. Every move that it announced is saved. "
        f"The details are in {file}.",
        "unexpected",
        file=str(file),
    )

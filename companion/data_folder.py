"""Where a user's log, games and rule books are kept."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("companion", appauthor=False)

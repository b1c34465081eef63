"""Settings from a rules file, `--set` and options. The later of these wins."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from companion.console.piped import decode
from companion.engine.errors import Unreadable
from companion.engine.settings import setting_key
from companion.engine.text import quoted

LARGEST_FILE = 1024 * 1024


def gather_settings(
    game_key: str, file: Path | None, assignments: Sequence[str], options: Mapping[str, object]
) -> dict[str, object]:
    settings = _read_file(file, game_key) if file else {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise Unreadable(f"{quoted(assignment)} has no value: type --set KEY=VALUE.")
        settings[setting_key(key)] = value.strip()
    return settings | {key: value for key, value in options.items() if value is not None}


def _read_file(file: Path, game_key: str) -> dict[str, object]:
    import tomllib

    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"The rules file {file} cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"The rules file {file} is over 1 MB: give a short TOML file.")
    try:
        # Text copied from a web page brings no-break spaces, which nobody can see.
        table = tomllib.loads("\n".join(decode(data).replace("\xa0", " ").splitlines()))
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            f"The rules file {file} is not TOML ({error}): "
            'write lines like laps = 3 or tie = "first".'
        ) from None
    entries: list[tuple[str, object]] = []
    for key, value in table.items():
        is_section = setting_key(key) == setting_key(game_key) and isinstance(value, dict)
        entries += value.items() if is_section else [(key, value)]
    settings: dict[str, object] = {}
    for key, value in entries:
        if setting_key(key) in settings:
            raise Unreadable(f"The rules file {file} sets {setting_key(key)} twice: keep one.")
        settings[setting_key(key)] = value
    return settings

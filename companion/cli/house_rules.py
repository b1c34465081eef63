"""Settings from a track, a rules file, `--set` and options. The later of these wins."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from companion.console.piped import decode
from companion.engine.errors import BadSetting, Illegal, Unreadable
from companion.engine.game import AnyGame
from companion.engine.settings import setting_key
from companion.engine.text import quoted

LARGEST_FILE = 1024 * 1024


class HouseRules:
    def __init__(self, game: AnyGame) -> None:
        self.given: dict[str, object] = {}
        self._game = game
        self._files: dict[str, str] = {}

    def add_track(self, track: str) -> None:
        """A file, or else the name of a track that the game brings along."""
        if Path(track).suffix or Path(track).name != track or os.path.isfile(track):  # noqa: PTH113
            self.add_file(Path(track), "track")
        else:
            self.add_options({"track": track})

    def add_file(self, file: Path, kind: str) -> None:
        named, seen = f"{kind} file {file}", set()
        for section, content in _read_toml(file, named).items():
            is_section = setting_key(section) in (setting_key(self._game.key), kind)
            entries = content if is_section and isinstance(content, dict) else {section: content}
            for typed, value in entries.items():
                key = self._game.settings.key_for(typed)
                if key in seen:
                    raise Unreadable(f"The {named} sets {key} twice: keep one.")
                seen.add(key)
                self.given[key], self._files[key] = value, named

    def add_assignments(self, assignments: Sequence[str]) -> None:
        for assignment in assignments:
            key, equals, value = assignment.partition("=")
            if not equals:
                raise Unreadable(f"{quoted(assignment)} has no value: type --set KEY=VALUE.")
            self.add_options({key: value.strip()})

    def add_options(self, options: Mapping[str, object]) -> None:
        for typed, value in options.items():
            if value is not None:
                key = self._game.settings.key_for(typed)
                self.given[key] = value
                self._files.pop(key, None)

    @contextmanager
    def naming_files(self) -> Iterator[None]:
        """A setting that is refused meanwhile is traced to the file that it came from."""
        try:
            yield
        except BadSetting as refusal:
            if refusal.key not in self._files:
                raise
            reason = str(refusal)
            raise Illegal(f"In the {self._files[refusal.key]}, t{reason[1:]}") from None


def _read_toml(file: Path, named: str) -> dict[str, object]:
    import tomllib

    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"The {named} cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"The {named} is over 1 MB: give a short TOML file.")
    try:
        # Text copied from a web page brings no-break spaces, which nobody can see.
        return tomllib.loads("\n".join(decode(data).replace("\xa0", " ").splitlines()))
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            f'The {named} is not TOML ({error}): write lines like laps = 3 or name = "Park".'
        ) from None

"""Settings from a track, a rules file, `--set` and options. The later of these wins."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from companion.engine.decoding import decode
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
            if not self.add_file(Path(track), "track"):
                raise Unreadable(f"The track file {track} is empty: write lines like boards = 4.")
        else:
            self.add_options({"track": track})

    def add_file(self, file: Path, kind: str) -> bool:
        """Returns whether it sets anything."""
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
        return bool(seen)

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
            # What nobody gave is a default or a track's, and a file has made it unfit.
            file = self._files.get(refusal.key)
            if refusal.key not in self.given:
                file = next(iter(self._files.values()), None)
            if file is None:
                raise
            raise Illegal(f"In the {file}, t{str(refusal)[1:]}") from None


def gather(
    game: AnyGame,
    track: str | None,
    rules: Path | None,
    assignments: Sequence[str] | None,
    options: Mapping[str, object],
) -> HouseRules:
    house = HouseRules(game)
    if track is not None:
        house.add_track(track)
    if rules:
        house.add_file(rules, "rules")
    house.add_assignments(assignments or [])
    house.add_options(options)
    return house


def read_small_file(file: Path, named: str) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Unreadable(f"The {named} cannot be read: {reason}.") from None
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"The {named} is over 1 MB, so it is not read: give a smaller one.")
    # Text copied from a web page brings no-break spaces, which nobody can see.
    return decode(data).replace("\xa0", " ")


def _read_toml(file: Path, named: str) -> dict[str, object]:
    import tomllib

    text = read_small_file(file, named)
    try:
        return tomllib.loads("\n".join(text.splitlines()))
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            f'The {named} is not TOML ({error}): write lines like laps = 3 or name = "Park".'
        ) from None

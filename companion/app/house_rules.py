"""Settings that people give, from files and one by one."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.app.files import read_small_file
from companion.catalogue import key_for
from companion.engine.errors import BadSetting, Illegal, Unreadable
from companion.engine.game import AnyGame
from companion.engine.settings import Settings, may_be_thousands, setting_key
from companion.engine.text import quoted, visible

BOOK_SECTION = "rule_book"
"""The section that makes a rules file a rule book, by giving its name and its game."""
_USUAL_ADVICE = 'write lines like number = 3 or name = "Park"'
_SLIPS = (
    (r"\s*```", "delete the lines that start with ```"),
    (r"\s*(//|;)", "start a comment with #"),
    (r"[^=]*=[\s\[]*[\u2018\u2019\u201c-\u201e]", 'use plain quotes, like "Park"'),
    (r"[\w -]+:", "put = between a setting and its value"),
    (r"[^=]*=\s*$", "give the setting a value, or delete its line"),
    (r"[^=]*=\s*(True|False|TRUE|FALSE)\b", "write true or false in small letters"),
    (r"[^=]*=\s*[^\W\d]", 'put words in quotes, like name = "Park"'),
)
"""What the line that is not TOML starts with, and how to mend it."""


class HouseRules:
    """The settings that were given for one game. Whatever is added later overrides the earlier."""

    def __init__(self, game: AnyGame) -> None:
        self.given: dict[str, object] = {}
        self._game = game
        self._files: dict[str, str] = {}

    def add_file_or_value(self, key: str, text: str) -> None:
        """A file of settings if `text` looks like a path, or else the value of the setting."""
        if Path(text).suffix or Path(text).name != text or os.path.isfile(text):  # noqa: PTH113
            if not self.add_file(Path(text), key):
                raise empty_file(f"{key} file {text}")
        else:
            self.add_options({key: text})

    def add_file(self, file: Path, kind: str) -> bool:
        """Returns whether it sets anything."""
        named = f"{kind} file {file}"
        return self.add_text(read_small_file(file, named), kind, named)

    def add_text(self, text: str, kind: str, named: str) -> bool:
        """A file's text. `named` is how an error speaks of the file."""
        seen, heading = set(), book_heading(text, named)
        if heading and heading[1] != self._game.key:
            raise Illegal(
                f"The {named} is for the game {quoted(heading[1])}, not {self._game.key}."
            )
        for section, content in _read_toml(text, named).items():
            if heading and setting_key(section) == BOOK_SECTION:
                continue
            is_section = setting_key(section) in (setting_key(self._game.key), kind)
            entries = content if is_section and isinstance(content, dict) else {section: content}
            for typed, value in entries.items():
                key = self._game.settings.key_for(typed)
                if key in seen:
                    raise Unreadable(f"The {named} sets {key} twice: keep one.")
                seen.add(key)
                self.given[key], self._files[key] = value, named
        return bool(seen or heading)

    def add_options(self, options: Mapping[str, object]) -> None:
        for typed, value in options.items():
            if value is not None:
                key = self._game.settings.key_for(typed)
                self.given[key] = value
                self._files.pop(key, None)

    def leave_out_absent(self, names: Sequence[str]) -> list[str]:
        """Drop a file's numbers for players who are not among the names, and return those players.

        A family's rule book then works whoever is at the table.
        """
        absent: list[str] = []
        for key in self._game.settings.per_player().keys() & self._files.keys():
            own = self._game.settings.read({key: self.given[key]})
            absent += (n for n in own.named_players() if visible(n) not in map(visible, names))
            self.given[key] = own.for_players(names).data()[key]
        return sorted(set(absent))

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


def book_heading(text: str, named: str) -> tuple[str, str] | None:
    """The name and the game's key, if a rules file is a rule book."""
    for section, content in _read_toml(text, named).items():
        if setting_key(section) == BOOK_SECTION and isinstance(content, dict):
            own = {setting_key(key): str(value).strip() for key, value in content.items()}
            if own.get("name") and own.get("game"):
                return own["name"], key_for(own["game"])
    return None


def empty_file(named: str) -> Unreadable:
    return Unreadable(f"The {named} is empty: write one setting on each line.")


def without_squad_setting(game: AnyGame, given: Mapping[str, Any]) -> dict[str, Any]:
    squads = game.squads.setting if game.squads else None
    return {key: value for key, value in given.items() if key != squads}


def changed_settings(settings: Settings) -> dict[str, object]:
    """The settings that are not defaults. What another sets, as a track does, is left out."""
    given: dict[str, object] = {}
    wanted, so_far = settings.data(), settings.read({}).data()
    for key, value in wanted.items():
        if value != so_far[key]:
            given[key] = value
            with suppress(BadSetting):  # It may fit only together with a later one.
                so_far = settings.read(given).data()
    return given


def _read_toml(text: str, named: str) -> dict[str, object]:
    if not text.strip():
        raise empty_file(named)
    lines = text.splitlines()
    try:
        return tomllib.loads("\n".join([*lines, ""]), parse_float=_decimal)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"The {named} is not TOML ({error}): {_advice(error, lines)}.") from None


def _decimal(written: str) -> float | str:
    """1.000 stays as it is written, so that a setting can refuse it and not take it for 1."""
    return written if may_be_thousands(written) else float(written)


def _advice(error: Exception, lines: list[str]) -> str:
    at = re.search(r"at line (\d+)", str(error))
    if at is None or int(at[1]) > len(lines):
        return _USUAL_ADVICE
    if "overwrite" in str(error) or "twice" in str(error):
        return "that line repeats an earlier one, so keep one of them"
    line = lines[int(at[1]) - 1]
    return next((advice for start, advice in _SLIPS if re.match(start, line)), _USUAL_ADVICE)

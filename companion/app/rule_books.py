"""Rule books: sets of house rules that are saved under a name. Each is one TOML file."""

import os
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.app.files import read_small_file
from companion.app.house_rules import (
    BOOK_SECTION,
    HouseRules,
    book_heading,
    changed_settings,
    without_squad_setting,
)
from companion.catalogue import find_game, key_for
from companion.data_folder import data_folder
from companion.engine.agreement import Consequence, check_agreed
from companion.engine.errors import Illegal, Refused, Unreadable
from companion.engine.game import AnyGame
from companion.engine.seats import Seats
from companion.engine.text import listed, quoted, visible

USUAL = "usual"
"""Stands for no house rules, wherever a rule book can be named."""
_NAMES = Seats("rule book", default_names=("Family",))
_LONGEST_FILE_NAME = 50


class RuleBook(NamedTuple):
    """One saved set of house rules."""

    name: str
    game: str
    file: Path

    @property
    def named(self) -> str:
        """How an error speaks of it."""
        return f"rule book {quoted(self.name)}"

    def add_to(self, rules: HouseRules) -> None:
        rules.add_text(read_small_file(self.file, self.named), "rules", self.named)

    def given(self, game: AnyGame) -> dict[str, object]:
        """Its settings. Raises `Refused` if the file is damaged or has a bad setting."""
        self.add_to(rules := HouseRules(game))
        with rules.naming_files():
            return changed_settings(game.settings.read(rules.given))


class RuleBooks(NamedTuple):
    """The rule books in alphabetical order, and an error for each file that cannot be read."""

    books: list[RuleBook]
    failures: list[Refused]


def books_folder() -> Path:
    return data_folder() / "rule-books"


def all_books() -> RuleBooks:
    found = RuleBooks([], [])
    for file in sorted(books_folder().glob("*.toml")):
        named = f"rule book {file}"
        try:
            found.books.append(RuleBook(*_heading(read_small_file(file, named), named), file))
        except Refused as failure:
            found.failures.append(failure)
    found.books.sort(key=lambda book: (book.game, visible(book.name)))
    return found


def books_of(game: AnyGame) -> list[RuleBook]:
    return [book for book in all_books().books if book.game == game.key]


def book_called(game: AnyGame, name: str) -> RuleBook | None:
    return next((book for book in books_of(game) if visible(book.name) == visible(name)), None)


def find_book(game: AnyGame, name: str) -> RuleBook:
    if book := book_called(game, name):
        return book
    names = [book.name for book in books_of(game)]
    others = f" It has {listed(names)}." if names else ""
    raise Unreadable(f"{game.title} has no rule book {quoted(name)}.{others}", "no_such_rule_book")


def add_book_or_file(rules: HouseRules, game: AnyGame, typed: str) -> None:
    """If both a file and a rule book have that name, the file is read."""
    is_a_file = os.path.exists(typed)  # noqa: PTH110 - Path's fails on a name that is too long.
    looks_like_a_path = Path(typed).suffix or Path(typed).name != typed
    if is_a_file or not books_of(game) or (looks_like_a_path and not book_called(game, typed)):
        rules.add_file(Path(typed), "rules")
    else:
        find_book(game, typed).add_to(rules)


def save_book(
    game: AnyGame, name: str, given: Mapping[str, object], agreed: Sequence[str] = ()
) -> RuleBook:
    """Raises `NeedsYes` before it replaces other rules of that name."""
    from companion.app.writing import replace_file  # A game only reads rule books.

    name = _NAMES.check_name(" ".join(name.split()), ())
    if visible(name) == USUAL:
        raise Illegal(f"{quoted(name)} stands for no house rules: choose another name.")
    text, earlier = book_text(game, name, given), book_called(game, name)
    if earlier and read_small_file(earlier.file, earlier.named) != text:
        lost = Consequence(f"The rules that {earlier.name} has now would be replaced.")
        check_agreed(f"There is a {earlier.named} already.", [lost], agreed)
    book = RuleBook(name, game.key, earlier.file if earlier else _free_file(game, name))
    try:
        book.file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(book.file, [text])
    except OSError as error:
        raise Illegal(f"{book.file} cannot be written: {error.strerror}.", "cannot_write") from None
    return book


def import_book(text: str, named: str, agreed: Sequence[str] = ()) -> RuleBook:
    """Save a rule book that somebody has passed on. It names its game, and can bring no code."""
    name, key = _heading(text, named)
    rules = HouseRules(game := find_game(key))
    rules.add_text(text, "rules", named)
    with rules.naming_files():
        return save_book(game, name, rules.given, agreed)


def delete_book(book: RuleBook, agreed: Sequence[str] = ()) -> None:
    lost = Consequence("Games that were played with it keep their rules.")
    check_agreed(f"The {book.named} would be deleted for good.", [lost], agreed)
    try:
        book.file.unlink(missing_ok=True)
    except OSError as error:
        raise Illegal(f"{book.file} cannot be deleted: {error.strerror}.", "cannot_write") from None


def book_text(game: AnyGame, name: str, given: Mapping[str, object]) -> str:
    """Squads belong to their players, and so are no part of it."""
    import tomli_w  # Only saving needs it.

    changed = without_squad_setting(game, changed_settings(game.settings.read(given)))
    stored = {key: value for key, value in changed.items() if value is not None}
    return tomli_w.dumps({BOOK_SECTION: {"name": name, "game": game.key}, game.key: stored})


def in_words(game: AnyGame, given: Mapping[str, object]) -> str:
    """Such as "laps=3; pit=yes"."""
    settings = game.settings.read(given)
    changed = without_squad_setting(game, changed_settings(settings))
    return "; ".join(f"{key}={settings.spell(key)}" for key in changed) or "the usual rules"


def _heading(text: str, named: str) -> tuple[str, str]:
    if heading := book_heading(text, named):
        return heading
    problem = f"The {named} has no [{BOOK_SECTION}] with a name and a game."
    raise Unreadable(problem, "no_rule_book")


def _free_file(game: AnyGame, name: str) -> Path:
    from anyascii import anyascii  # Only saving needs it. Every file system can hold ASCII.

    stem = key_for(anyascii(f"{game.key} {name}"))[:_LONGEST_FILE_NAME].rstrip("-")
    files = (books_folder() / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
    return next(file for file in files if not file.exists())

"""The guided start's questions about a game's settings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from companion.app import rule_books
from companion.app.games import Setup
from companion.engine.errors import BadSetting, Unreadable
from companion.engine.settings import Settings
from companion.engine.text import fold
from companion.ui.terminal.guide import Guide
from companion.ui.terminal.questions import Question

_HOUSE = "house"
_OFFER = f"For house rules, type {_HOUSE}."


class Party(NamedTuple):
    """What is needed to tell who is favoured at a party."""

    racers: Sequence[str]
    with_length: Callable[[dict[str, object]], dict[str, object]]
    """Adds the length that its races would have."""


def ask_settings(
    guide: Guide, usual: Setup, fixed: Mapping[str, object], party: Party | None = None
) -> dict[str, object]:
    """What is neither fixed nor asked for is left to its default, not the last game's.

    House rules are asked about only if there is a sign that they are wanted.
    """
    game, given = usual.game, dict(fixed)
    if guide.can_ask and (party or not fixed):
        given = _ask_for_book(guide, usual) | given
    wants_house_rules = game.has_house_rules(game.settings.read(given)) or (
        not game.setup and bool(game.settings.model_fields)
    )
    offer = _OFFER if guide.can_ask and not wants_house_rules else ""
    for key, text, advice, when, suggest in game.setup:
        settings: Settings = game.settings.read(given)
        if key in given or not when(settings, players := len(usual.names)):
            continue
        # An earlier answer, such as the track, may have brought a value with it.
        offered = (settings if key in settings.model_fields_set else usual.settings).spell(key)
        advice = advice if isinstance(advice, str) else advice(settings, players)
        default = suggest(settings, players) if suggest else offered
        read = partial(_setting, usual, dict(given), key)
        question = Question(text, default, f"{advice} {offer}".rstrip(), read)
        while (answer := guide.ask(question)) == _HOUSE:
            wants_house_rules = True
            question = question._replace(intro=["House rules come last."], advice=advice)
        given[key], offer = answer, ""
    if not (wants_house_rules and guide.can_ask):
        return given
    from companion.ui.terminal.house_rule_questions import ask_house_rules  # It loads the odds.

    if party:
        return ask_house_rules(guide, usual, party.with_length(given), party.racers)
    return ask_house_rules(guide, usual, given, ())


def _ask_for_book(guide: Guide, usual: Setup) -> dict[str, object]:
    game = usual.game
    books = guide.remembered(f"books of {game.key}", lambda: rule_books.books_of(game))
    if not books:
        return {}

    def given_by(name: str) -> dict[str, object]:
        book = rule_books.find_book(game, name)
        return guide.remembered(str(book.file), lambda: book.given(game))

    def read(text: str) -> str:
        if fold(text) in (rule_books.USUAL, "no"):
            return ""
        given_by(text)
        return text

    names = [book.name for book in books]
    question = Question("Which rule book?", rule_books.USUAL, "", read, names)
    name = guide.ask(question, [f"  {name}" for name in names])
    return given_by(name) if name else {}


def _setting(setup: Setup, given: Mapping[str, object], key: str, text: str) -> str:
    if fold(text) == _HOUSE:
        return _HOUSE
    try:
        setup.game.start(setup.game.settings.read({**given, key: text}), setup.names)
    except BadSetting as refusal:
        if refusal.key == key:
            raise Unreadable(f"{refusal.advice[0].upper()}{refusal.advice[1:]}.") from None
        if refusal.key not in setup.settings.per_player():  # Those can be put right later.
            raise
    return text

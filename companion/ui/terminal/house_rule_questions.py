"""Choosing house rules at the terminal, one change at a time, and seeing whom they favour."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from companion.app import rule_books
from companion.app.fairness import Verdict, verdict_on_field, verdict_on_game, with_suggestion
from companion.app.games import Setup
from companion.engine.agreement import NeedsYes
from companion.engine.errors import Refused, Unreadable
from companion.engine.house_rules import house_rules_of
from companion.engine.settings import Settings
from companion.engine.text import fold, whole_number
from companion.ui.terminal.guide import AskAgain, Guide
from companion.ui.terminal.printing import say
from companion.ui.terminal.questions import Question
from companion.ui.text.remedies import explain

_DONE = "done"
_ADVICE = "Type list to see all the rules, or save and a name to keep them."


def ask_house_rules(
    guide: Guide, usual: Setup, given: Mapping[str, object], racers: Sequence[str]
) -> dict[str, object]:
    choices = _Choices(usual, given, racers)
    while True:
        intro, options = [f"So far: {rule_books.in_words(usual.game, choices.given)}."], []
        if not usual.game.setup:  # None of its settings has been asked about.
            intro = choices.listing()
        try:
            guide.setup = usual._replace(settings=choices.settings())
            if verdict := choices.verdict():
                intro.append(verdict.text)
                numbered = enumerate(verdict.suggestions, 1)
                options = [f"{n}. {one.title}: {one.text}" for n, one in numbered]
        except Refused as refusal:
            intro.append(explain(refusal))
        offers = ", or the number of an offer" if options else ""
        advice = f"Type a rule and its value, like {choices.example()}{offers}. {_ADVICE}"
        question = Question("Any house rule to change?", _DONE, advice, choices.check, intro=intro)
        answer = guide.ask(question, options)
        if answer == _DONE:
            return choices.given | choices.own_numbers()
        choices = choices.after(answer)


class _Choices:
    """The house rules so far, and what a typed line makes of them."""

    def __init__(self, usual: Setup, given: Mapping[str, object], racers: Sequence[str]) -> None:
        self.given = dict(given)
        self._usual, self._game, self._racers = usual, usual.game, racers

    def settings(self) -> Settings:
        """Raises `Refused` if the game could not start like this."""
        settings: Settings = self._game.settings.read(self.given)
        settings = settings.for_players(self._names(settings))
        self._game.start(settings, self._usual.names)
        return settings

    def own_numbers(self) -> dict[str, object]:
        """The per-player settings, by name and without anybody who is not playing."""
        stored = (settings := self.settings()).data()
        return {key: stored[key] for key in settings.per_player() if key in self.given}

    def verdict(self) -> Verdict | None:
        if self._racers:
            return verdict_on_field(self._game, self.settings(), self._racers)
        return verdict_on_game(self._game, self.settings(), self._usual.names)

    def check(self, text: str) -> str:
        word, _, rest = text.partition(" ")
        if fold(text) in (_DONE, "no"):
            self.settings()
            return _DONE
        if fold(text) == "list":
            say(*self.listing())
            raise AskAgain
        if fold(word) == "save":
            self._save(rest)
            raise AskAgain
        self.after(text)
        return text

    def after(self, text: str) -> "_Choices":
        return _Choices(self._usual, self.given | self._change(text), self._racers)

    def _change(self, text: str) -> dict[str, object]:
        if (number := whole_number(text)) is not None:
            suggestions = verdict.suggestions if (verdict := self.verdict()) else ()
            if not 1 <= number <= len(suggestions):
                raise Unreadable(f"Nothing on offer has the number {number}.")
            return with_suggestion(self.settings(), suggestions[number - 1])
        key, value = self._key_and_value(text)
        settings: Settings = self._game.settings.read(self.given | {key: value})
        if key in settings.per_player():
            alone = self._game.settings.read({key: value}).tied_to_names(self._names(settings))
            return {key: alone.data()[key]}
        return {key: value}

    def _key_and_value(self, text: str) -> tuple[str, str]:
        """From "head_start=6,0", or "head start 6,0"."""
        settings = self._game.settings
        for gap in re.finditer(r"\s*=\s*|\s+", text):
            key = settings.key_for(text[: gap.start()])
            if key in settings.model_fields or "=" in gap[0]:
                return key, text[gap.end() :]
        raise Unreadable(f"Type a rule and its value, like {self.example()}. Type list for all.")

    def example(self) -> str:
        settings = self._game.settings.read({})
        key = next(iter(settings.per_player() or self._game.settings.model_fields))
        return f"{key} {settings.spell(key)}"

    def _names(self, settings: Settings) -> Sequence[str]:
        return self._racers or self._game.everybody(settings, self._usual.names)

    def listing(self) -> list[str]:
        settings, lines = self._game.settings.read(self.given), []
        for rule in house_rules_of(self._game):
            allowed = settings.allowed(rule.setting)
            now = f"{rule.setting} {settings.spell(rule.setting)}".removesuffix(" None")
            lines.append(f"{now} - {rule.label} {allowed or ''}".rstrip(": "))
        return lines

    def _save(self, name: str) -> None:
        """To replace a rule book of that name, the name has to be typed with ! after it."""
        saving = partial(rule_books.save_book, self._game, name.rstrip("! "), self.given)
        try:
            book = saving()
        except NeedsYes as stopped:
            if not name.endswith("!"):
                raise Unreadable(f"{stopped.heading} To replace it, type save {name}!") from None
            book = saving(stopped.texts)
        say(f"Saved the {book.named}.")

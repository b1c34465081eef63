"""Two sets of house rules that are being chosen, to be compared."""

from typing import Literal

from pydantic import Field, JsonValue

from companion.app import rule_books
from companion.app.analysis import Variant
from companion.app.fairness import can_judge
from companion.engine.game import AnyGame
from companion.engine.odds import Given
from companion.simulate.any_game import simulation_of
from companion.ui.web.home.draft import Draft
from companion.ui.web.home.fields import changes_in_words

Method = Literal["odds", "simulation"]
SIDES = ("A", "B")


def methods_for(game: AnyGame) -> list[Method]:
    """The ways in which its settings can be compared."""
    methods: list[Method] = ["odds"] if game.odds and game.odds().takes_settings else []
    return [*methods, "simulation"] if simulation_of(game).takes_settings else methods


class ComparisonDraft(Draft):
    """Its `settings` are those of the set that is being changed, and `other` the other set's."""

    other: dict[str, dict[str, JsonValue]] = Field(default_factory=dict)
    side: Literal["A", "B"] = "B"
    method: Method = "odds"
    games: int = Field(default=10_000, ge=100, le=100_000)

    @property
    def chosen_method(self) -> Method:
        return self.method if self.method in methods_for(self.game) else "simulation"

    def showing(self, side: str) -> "ComparisonDraft":
        """The same draft, with that set as the one that is being changed."""
        if side == self.side:
            return self
        turned = {"side": side, "settings": self.other, "other": self.settings, "book_name": ""}
        return self.model_copy(update=turned)

    def description(self, side: str) -> str:
        """The name of the set's rule book, if it is one, and its rules."""
        shown = self.showing(side)
        books = filter(shown.is_like, rule_books.books_of(self.game) if shown.given else ())
        name = next((f"{book.name}. " for book in books), "")
        return name + changes_in_words(self.game, shown.given)

    def variants(self) -> dict[str, Variant]:
        """Raises `Refused` if a game could not start with one of the sets."""
        return {side: self.showing(side)._variant() for side in SIDES}

    def _variant(self) -> Variant:
        settings = self.setup({}).settings
        # Odds and simulations know seats, and no names.
        in_order = {key: settings.numbers_for(key, self.everybody) for key in settings.per_player()}
        given: Given = {**self.given, **{k: n for k, n in in_order.items() if k in self.given}}
        if self.chosen_method == "simulation":
            return Variant(given, len(self.names))
        # Only odds that tell who is favoured depend on the number of players.
        return Variant(given, len(self.everybody) if can_judge(self.game) else None)

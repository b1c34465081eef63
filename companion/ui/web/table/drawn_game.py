"""A game at one moment as the pages draw it: its picture, and who leads, is next and has won."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from string import digits

from markupsafe import Markup

from companion.engine.drawing import Drawing, Standing
from companion.engine.game import AnyGame
from companion.engine.offers import Offer, Offers, plain_offer
from companion.engine.prompts import Prompt
from companion.engine.racing import ranks_of
from companion.referee.history import Step
from companion.ui.web.general.picture import general_drawing
from companion.ui.web.rendering import colour_class, packaged_text, render


def drawing_of(game: AnyGame, players: Sequence[str] = ()) -> Drawing:
    """The general drawing needs `players` for its picture, since a board does not list them."""
    return game.drawing() if game.drawing else general_drawing(game, players)


def offers_of(game: AnyGame) -> Offers:
    if game.offers:
        return game.offers()
    return Offers(lambda state: tuple(plain_offer(s) for s in game.commands(state) if s.offered))


def initials_of(names: Sequence[str]) -> dict[str, str]:
    """Each name's first letter. Where names share it, a letter or digit that differs is added."""
    initials: dict[str, str] = {}
    for name in names:
        first, last = name[0].upper(), name[-1]
        if sum(other[0].upper() == first for other in names) == 1:
            initials[name] = first
            continue
        seconds = [*([last] if last.isdigit() else []), *filter(str.isalnum, name[1:]), *digits]
        free = (first + second for second in seconds if first + second not in initials.values())
        initials[name] = next(free, first)
    return initials


class DrawnGame:
    """What the templates need to know about one step of a game."""

    def __init__(self, step: Step, colours: Mapping[str, str], selected: str = "") -> None:
        """`colours` has every player and bot. `selected` is a piece to point out."""
        self.step = step
        self.game = step.game
        if self.game.current_names:  # At this step, somebody may have had another name.
            colours = dict(zip(self.game.current_names(step.state), colours.values(), strict=True))
        self.colours = colours
        self.art = f"/art/{self.game.key}/art.svg"
        self.drawing = drawing_of(self.game, list(colours))
        self.board = self.game.board(step.state)
        self.outcome = self.game.outcome(step.state)
        self.prompts = self.game.prompts(step.state)
        self._selected = selected
        self._picture = self.drawing.picture(step.state, step.events)

    @cached_property
    def standings(self) -> list[Standing]:
        """One for each player and bot, in the order of their seats."""
        by_name = {standing.name: standing for standing in self._picture.standings}
        ranks = ranks_of(self.outcome.places) if self.outcome else {}
        standings = [by_name[name] for name in self.colours if name in by_name]
        return [one._replace(place=ranks.get(one.name, 0)) if ranks else one for one in standings]

    @cached_property
    def ranking(self) -> list[Standing]:
        return sorted(self.standings, key=lambda standing: standing.place)

    @cached_property
    def leaders(self) -> list[str]:
        """Nobody leads while all are level."""
        first = [standing.name for standing in self.standings if standing.place == 1]
        return first if len(first) < len(self.standings) else []

    @cached_property
    def pieces(self) -> list[Standing]:
        """What a phone can tap, to report on it."""
        return list(self._picture.pieces) or self.standings

    @cached_property
    def asked(self) -> set[str]:
        """The players and pieces that the game waits for."""
        return {name for prompt in self.prompts for name in (prompt.who, prompt.owner) if name}

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        return offers_of(self.game).commands(self.step.state)

    @cached_property
    def positions(self) -> Mapping[str, int]:
        """Of the pieces that can be moved in the picture."""
        placing = self.drawing.placing
        return placing.positions(self.step.state) if placing else {}

    @cached_property
    def picture(self) -> Markup:
        return render(
            f"{self.drawing.package}:picture.html",
            data=self._picture.data,
            art=self.art,
            colour=self.colour,
            initials=initials_of(list(self.colours)),
            asked=self.asked,
            leaders=self.leaders,
            selected=self._selected,
            is_over=self.outcome is not None,
        )

    @cached_property
    def _owners(self) -> dict[str, str]:
        of_rows = {row.name: row.player for row in self.board.rows}
        return of_rows | {piece.name: piece.owner for piece in self.pieces}

    def player_of(self, name: str) -> str:
        """The player whose piece it is. Anything else stands for itself."""
        return self._owners.get(name) or name

    def label_of(self, name: str) -> str:
        return next((one.label or name for one in self.pieces if one.name == name), name)

    def colour(self, name: str) -> str:
        return colour_class(self.colours, self.player_of(name))

    def prompt_for(self, who: str) -> Prompt | None:
        """What a player or piece is asked now, or may answer early."""
        return next((one for one in self.game.answerable(self.step.state) if one.who == who), None)

    def has_symbol(self, symbol: str) -> bool:
        return _has_symbol(self.drawing.package, symbol)


@cache
def _has_symbol(package: str, symbol: str) -> bool:
    return f'id="{symbol}"' in packaged_text(package, "art.svg")

"""The state of a game."""

from typing import Literal, NamedTuple

from companion.games.ideas.rules.months import Gain
from companion.games.ideas.settings import IdeasSettings

Stage = Literal[
    "title", "idea", "develop", "submit", "first_month", "to_1k", "to_10k", "waiting", "review",
    "ended",
]  # fmt: skip
Fate = Literal["rejected", "no_badge", "badge_1k", "badge_5k", "failed_review", "passed"]
"""How an idea ended."""

NEW_IDEA = -1
"""Stands in `agenda` for the throw for a new idea."""
SURE_TRY = 3
"""Under the quick rule, the try that cannot fail."""


class Month(NamedTuple):
    """One month that an idea has played, with its totals at the end of that month."""

    number: int
    gain: Gain
    supporters: int
    badges: int


class Idea(NamedTuple):
    """One player's idea, and how far it has come."""

    player: str
    ordinal: int
    """Which of its player's ideas it is."""
    title: str
    stage: Stage = "title"
    developed: bool = False
    develop_square: int = 0
    months: tuple[Month, ...] = ()
    coming_month: int = 1
    popular: bool = False
    first_month_throws: int = 0
    held_face: int = 0
    """A die that waits for the month's second die, or for the choice to throw again."""
    fate: Fate | None = None

    @property
    def supporters(self) -> int:
        return self.months[-1].supporters if self.months else 0

    @property
    def badges(self) -> int:
        return self.months[-1].badges if self.months else 0

    @property
    def month(self) -> int:
        return self.months[-1].number if self.months else 0

    @property
    def picked(self) -> bool:
        """Whether it has been a Staff Pick."""
        return any(month.gain.luck == "staff_pick" for month in self.months)

    def rerolls_left(self, settings: IdeasSettings) -> int:
        """How often it may still throw its first month again, once it has thrown it."""
        return settings.develop_rerolls + 1 - self.first_month_throws if self.developed else 0


class IdeasState(NamedTuple):
    """A game at one moment."""

    settings: IdeasSettings
    names: tuple[str, ...]
    misses: tuple[int, ...]
    """By seat, the failed tries since the last idea."""
    ideas: tuple[Idea, ...] = ()
    turn: int = 0
    agenda: tuple[int, ...] = ()
    """The ideas that have still to play in this turn, by index. Empty once the game is over."""
    waiting: tuple[int, ...] = ()
    """The ideas that wait for the review, or have still to throw in it, in order of arrival."""
    turns_waited: int = 0
    in_review: bool = False

    @property
    def seat(self) -> int:
        return self.turn % len(self.names)

    @property
    def player(self) -> str:
        return self.names[self.seat]

    @property
    def round(self) -> int:
        return self.turn // len(self.names) + 1

    @property
    def pool(self) -> int:
        return self.settings.pool_for(len(self.names)) - len(self.ideas)

    @property
    def has_begun(self) -> bool:
        return bool(self.turn or self.ideas)

    @property
    def idea(self) -> Idea:
        """The idea that is being played."""
        return self.ideas[self.agenda[0]]

    @property
    def next_try_is_sure(self) -> bool:
        return self.settings.quick and self.misses[self.seat] + 1 >= SURE_TRY

    @property
    def passers(self) -> tuple[str, ...]:
        """The players with an idea that has passed the review."""
        passed = {idea.player for idea in self.ideas if idea.fate == "passed"}
        return tuple(name for name in self.names if name in passed)

    def ideas_of(self, player: str) -> list[Idea]:
        return [idea for idea in self.ideas if idea.player == player]

    def worth(self, idea: Idea) -> int:
        """An idea's score, which is its highest badge (I13)."""
        return self.settings.milestones[idea.badges - 1].supporters if idea.badges else 0

    def scores(self) -> dict[str, int]:
        return {name: sum(map(self.worth, self.ideas_of(name))) for name in self.names}

    def with_idea(self, changed: Idea) -> "IdeasState":
        index = self.agenda[0]
        return self._replace(ideas=(*self.ideas[:index], changed, *self.ideas[index + 1 :]))

    def step_done(self) -> "IdeasState":
        return self._replace(agenda=self.agenda[1:])

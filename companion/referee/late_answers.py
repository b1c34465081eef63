"""Whether an answer still counts, if the game has moved on since its sender last looked."""

from companion.engine.errors import Illegal
from companion.engine.prompts import Prompt
from companion.referee.history import Step
from companion.referee.match import Match
from companion.referee.playing import TOO_LATE
from companion.referee.replay import question_of

_MOST_REMEMBERED = 50


def too_late() -> Illegal:
    return Illegal(
        "Somebody was quicker, so that is not counted: look at what is asked now.", TOO_LATE
    )


class LateAnswers:
    """Remembers how the game stood under each recent prompt id.

    Where all players choose or report at once, one player's move must not make another's late.
    """

    def __init__(self) -> None:
        self._heads: dict[str, Step] = {}
        """By prompt id, the newest last."""
        self.answered_by_device: set[str] = set()
        """Prompt ids. A line that was begun under one of them is late."""

    def note(self, match: Match) -> None:
        """Call this after every change."""
        self._heads[match.prompt_id] = match.head
        if len(self._heads) > _MOST_REMEMBERED:
            del self._heads[next(iter(self._heads))]

    def moves_since(self, match: Match, seen_id: str) -> list[Step] | None:
        """None if that id is forgotten, or if a move that stood then has been taken back."""
        seen = self._heads.get(seen_id)
        if seen is None or match.head.rewound(seen.number) is not seen:
            return None
        return match.head.since(seen.number)

    def prompt_for(self, match: Match, who: str, seen_id: str) -> Prompt:
        """The prompt that `who` saw under that id. Raises `Illegal` if it is no longer open."""
        if (since := self.moves_since(match, seen_id)) is not None:
            then, now = (
                next((one for one in match.game.answerable(step.state) if one.who == who), None)
                for step in (self._heads[seen_id], match.head)
            )
            is_same = then and now and then.asks_the_same(now) and then.limits() == now.limits()
            if now and is_same and (who, now.topic) not in map(question_of, since):
                return now
        raise too_late()

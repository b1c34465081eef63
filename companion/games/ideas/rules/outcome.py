"""The result of a finished game: the places, and how it ended."""

from companion.api import Outcome
from companion.engine.text import listed, winning
from companion.games.ideas.rules.turns import places
from companion.games.ideas.state import IdeasState
from companion.games.ideas.stats import figures


def outcome(state: IdeasState) -> Outcome | None:
    if state.agenda:
        return None
    ranked = places(state)
    if passed := [idea.title for idea in state.ideas if idea.fate == "passed"]:
        ending, how = "review", f"{listed(passed)} passed the review"
    else:
        best = state.scores()[ranked[0][0]]
        ending, how = "score", f"nothing passed the review, and the best score is {best:,}"
    summary = f"{winning(ranked[0])} in round {state.round}: {how}."
    return Outcome(ranked, ending, summary, figures(state))

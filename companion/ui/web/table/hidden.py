"""The choices that players have made in secret."""

from itertools import takewhile

from companion.referee.history import Step, Timeline
from companion.ui.web.table.moves import answer_in_words


def last_to_choose(timeline: Timeline) -> str | None:
    """The player whose hidden choice an undo would take back, if any."""
    if timeline.correction:
        return None
    return _chooser(timeline.last_by_a_person)


def chosen_by(player: str, head: Step) -> str:
    """What they have chosen while the others still choose, or "". It is for their eyes only."""
    choices = takewhile(lambda step: not (step.prompt and step.prompt.automatic), head.backwards())
    own = next((step for step in choices if _chooser(step) == player), None)
    return answer_in_words(own) if own else ""


def _chooser(step: Step) -> str | None:
    prompt = step.prompt
    return prompt.player if prompt and prompt.secret else None

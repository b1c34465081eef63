"""How fair a game is, for somebody at a keyboard."""

from companion.app.fairness import Verdict
from companion.referee.messages import Notice


def suggestion_lines(verdict: Verdict) -> list[str]:
    """Each suggestion, with the option that takes it up."""
    return [
        f"{one.title}: --set {one.setting}={','.join(map(str, one.numbers.values()))}. {one.text}"
        for one in verdict.suggestions
    ]


def fairness_notice(verdict: Verdict) -> Notice:
    """It is a hint, so that neither the TV nor the voice spoils a child's race with it."""
    data: dict[str, object] = {}
    if chances := verdict.chances:
        data = {"win": list(chances.to_win.values()), "estimate": not chances.is_exact}
    return Notice("hint", verdict.text, tuple(suggestion_lines(verdict)), data)

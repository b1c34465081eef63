"""How the computer plays, where it does more than throw the dice."""

from companion.api import Move
from companion.games.ideas.prompts import prompts
from companion.games.ideas.state import IdeasState


def policy(state: IdeasState) -> Move | None:
    """Take every default, and develop every other idea."""
    (prompt,) = prompts(state)
    if prompt.by_chance:
        return None
    return prompt.answer(prompt.default or ("develop" if len(state.ideas) % 2 else "submit"))

"""The commands that the players may give at any time."""

from companion.api import CommandSpec
from companion.games.ideas.state import IdeasState


def commands(state: IdeasState) -> tuple[CommandSpec, ...]:
    if not state.agenda:
        return ()
    quick = CommandSpec(
        "quick",
        "Before the first throw: play our shorter house rule.",
        forms=((),),
        example="quick",
        offered=not (state.has_begun or state.settings.quick),
    )
    return (quick,)

"""Where an idea's piece stands on the real board."""

from companion.games.ideas.settings import STUD
from companion.games.ideas.state import Idea, IdeasState


def spot_of(state: IdeasState, idea: Idea) -> str:
    match idea.stage:
        case "title" | "idea":
            return "on Idea"
        case "develop":
            return f"on Develop square {idea.develop_square}"
        case "submit":
            return "on Submit"
        case "waiting" | "review":
            return waiting_spot(state)
        case "ended":
            return "aside"
    return f"on stud {idea.supporters // STUD}" if idea.supporters else "before the first stud"


def waiting_spot(state: IdeasState) -> str:
    if state.turns_waited >= state.settings.wait_turns:
        return "on Review"
    return f"on Wait square {state.turns_waited + 1}"

"""Where an idea's piece stands on the real board."""

from companion.games.ideas.months import STUD
from companion.games.ideas.state import Idea, Play


def spot_of(play: Play, idea: Idea) -> str:
    match idea.stage:
        case "title" | "idea":
            return "on Idea"
        case "develop":
            return f"on Develop square {idea.develop_square}"
        case "submit":
            return "on Submit"
        case "waiting" | "review":
            return waiting_spot(play)
        case "ended":
            return "aside"
    return f"on stud {idea.supporters // STUD}" if idea.supporters else "before the first stud"


def waiting_spot(play: Play) -> str:
    if play.turns_waited >= play.settings.wait_turns:
        return "on Review"
    return f"on Wait square {play.turns_waited + 1}"

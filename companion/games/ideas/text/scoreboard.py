"""The board: a row for each idea, and the scores."""

from collections.abc import Iterator

from companion.api import Badge, Board, Row, Track
from companion.engine.board import Fact
from companion.engine.text import counted, listed
from companion.games.ideas.rules import months
from companion.games.ideas.rules.positions import spot_of, waiting_spot
from companion.games.ideas.settings import Milestone
from companion.games.ideas.state import Idea, IdeasState
from companion.games.ideas.text.charts import chart_of
from companion.games.ideas.text.wording import badge_name

_STAGES = {
    "title": "new idea",
    "idea": "new idea",
    "submit": "to be submitted",
    "first_month": "first month",
    "waiting": "waits for review",
    "review": "IN REVIEW",
}


def board(state: IdeasState) -> Board:
    pool = counted(state.settings.pool_for(len(state.names)), "idea")
    scores = state.scores()
    waiting = tuple(state.ideas[index].title for index in state.waiting)
    points = ", ".join(f"{name} {score:,}" for name, score in scores.items())
    score = "Score if it ended now" if state.agenda else "Score"
    notes = [f"{counted(state.pool, 'idea')} left. {score}: {points}."]
    if waiting:
        notes.insert(0, f"Waiting {waiting_spot(state)}: {listed(waiting)}.")
    return Board(
        tuple(_row(state, idea) for idea in state.ideas),
        f"{pool}, our quick rule" if state.settings.quick else pool,
        f"round {state.round}",
        tuple(notes),
        {"round": state.round, "pool": state.pool, "waiting": waiting, "scores": scores},
    )


def months_left(state: IdeasState, idea: Idea) -> int | None:
    """Until its next deadline, or None if it has none."""
    if (goal := _next_milestone(state, idea)) is None:
        return None
    before_calendar = 0 if idea.months else 2 - state.settings.first_month
    return goal.month - idea.coming_month + 1 + before_calendar


def _next_milestone(state: IdeasState, idea: Idea) -> Milestone | None:
    milestones = state.settings.milestones
    return milestones[idea.badges] if not idea.fate and idea.badges < len(milestones) else None


def _row(state: IdeasState, idea: Idea) -> Row:
    settings, spot = state.settings, spot_of(state, idea)
    goal, left = _next_milestone(state, idea), months_left(state, idea)
    supporters, month, popular = idea.supporters, idea.month, idea.popular
    if idea.stage == "first_month" and idea.held_face:  # It stands unless it is thrown again.
        supporters, month = months.first_gain(settings, idea.held_face).thrown, 1
        popular = months.first_makes_popular(settings, idea.held_face)
    facts: dict[str, Fact] = {
        "player": idea.player,
        "stage": "idea" if idea.stage == "title" else idea.stage,
        "month": month,
        "supporters": supporters,
        "popular": popular,
        "badge": state.worth(idea),
        "milestone": goal and goal.supporters,
        "months_left": left,
        "developed": idea.developed,
        "staff_pick": idea.picked,
        "fate": idea.fate,
    }
    top = goal.supporters if goal else settings.milestones[-1].supporters
    return Row(
        idea.title,
        facts,
        badges=(Badge(idea.player), *_progress(state, idea, left), *_marks(state, idea)),
        track=Track(top, idea.supporters),
        where="" if idea.fate == "passed" else spot,
        position=spot,
        retired=idea.fate != "passed" and bool(idea.fate or not state.agenda),
        chart=chart_of(settings, idea, game_over=not state.agenda),
        player=idea.player,
    )


def _progress(state: IdeasState, idea: Idea, months_left: int | None) -> Iterator[Badge]:
    match idea.stage:
        case "to_1k" | "to_10k":
            assert months_left is not None
            wanted = state.settings.milestones[idea.badges].supporters
            yield Badge(
                f"stage {5 if idea.badges else 4}: {idea.supporters:,} of {wanted:,}",
                short=f"{idea.supporters}/{badge_name(wanted)}",
            )
            time = f"month {idea.month}, {months_left} left"
            yield Badge(time, "bad" if months_left <= 2 else "plain", f"{months_left} left")
        case "develop":
            yield Badge(f"Develop {idea.develop_square} of {state.settings.develop_turns}")
        case "ended":
            yield Badge("PASSED", "good") if idea.fate == "passed" else Badge("ended", "faint")
        case stage:
            yield Badge(_STAGES[stage])


def _marks(state: IdeasState, idea: Idea) -> Iterator[Badge]:
    badges = [badge_name(taken.supporters) for taken in state.settings.milestones[: idea.badges]]
    marks = [
        " ".join(badges),
        "popular" if idea.popular else "",
        "Staff Pick" if idea.picked else "",
    ]
    if any(marks):
        yield Badge(", ".join(filter(None, marks)), "good")
    elif idea.developed and not idea.months:
        yield Badge("developed", "faint")

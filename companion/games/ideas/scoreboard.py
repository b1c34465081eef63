"""The board of a game, and its result."""

from collections.abc import Iterator

from companion.engine.board import Badge, Board, Fact, Outcome, Row, Track
from companion.engine.text import counted, listed, winning
from companion.games.ideas import months
from companion.games.ideas.figures import figures
from companion.games.ideas.lives import life_of
from companion.games.ideas.spots import spot_of, waiting_spot
from companion.games.ideas.state import Idea, Play
from companion.games.ideas.turns import places
from companion.games.ideas.wording import badge_name

_STAGES = {
    "title": "new idea",
    "idea": "new idea",
    "submit": "to be submitted",
    "first_month": "first month",
    "waiting": "waits for review",
    "review": "IN REVIEW",
}


def board(play: Play) -> Board:
    pool = counted(play.settings.pool_for(len(play.names)), "idea")
    scores = play.scores()
    waiting = tuple(play.ideas[index].title for index in play.waiting)
    points = ", ".join(f"{name} {score:,}" for name, score in scores.items())
    score = "Score if it ended now" if play.agenda else "Score"
    notes = [f"{counted(play.pool, 'idea')} left. {score}: {points}."]
    if waiting:
        notes.insert(0, f"Waiting {waiting_spot(play)}: {listed(waiting)}.")
    return Board(
        f"{pool}, our quick rule" if play.settings.quick else pool,
        f"round {play.round}",
        tuple(_row(play, idea) for idea in play.ideas),
        tuple(notes),
        {"round": play.round, "pool": play.pool, "waiting": waiting, "scores": scores},
    )


def outcome(play: Play) -> Outcome | None:
    if play.agenda:
        return None
    ranked = places(play)
    if passed := [idea.title for idea in play.ideas if idea.fate == "passed"]:
        ending, how = "review", f"{listed(passed)} passed the review"
    else:
        best = play.scores()[ranked[0][0]]
        ending, how = "score", f"nothing passed the review, and the best score is {best:,}"
    summary = f"{winning(ranked[0])} in round {play.round}: {how}."
    return Outcome(ranked, ending, summary, figures(play))


def _row(play: Play, idea: Idea) -> Row:
    settings, spot = play.settings, spot_of(play, idea)
    chasing = not idea.fate and idea.badges < len(settings.milestones)
    goal = settings.milestones[idea.badges] if chasing else None
    months_left = goal and goal.month - idea.coming_month + 1
    if months_left and not idea.months:
        months_left += 2 - settings.first_month
    supporters, month, popular = idea.supporters, idea.month, idea.popular
    if idea.stage == "first_month" and idea.held_face:  # It stands unless it is thrown again.
        supporters, month = months.first_gain(idea.held_face).total, 1
        popular = months.first_makes_popular(idea.held_face)
    facts: dict[str, Fact] = {
        "player": idea.player,
        "stage": "idea" if idea.stage == "title" else idea.stage,
        "month": month,
        "supporters": supporters,
        "popular": popular,
        "badge": play.worth(idea),
        "milestone": goal and goal.supporters,
        "months_left": months_left,
        "developed": idea.developed,
        "staff_pick": idea.picked,
        "fate": idea.fate,
    }
    top = goal.supporters if goal else settings.milestones[-1].supporters
    return Row(
        idea.title,
        facts,
        badges=(Badge(idea.player), *_progress(play, idea, months_left), *_marks(play, idea)),
        track=Track(top, idea.supporters),
        where="" if idea.fate == "passed" else spot,
        position=spot,
        retired=idea.fate != "passed" and bool(idea.fate or not play.agenda),
        chart=life_of(settings, idea, game_over=not play.agenda),
    )


def _progress(play: Play, idea: Idea, months_left: int | None) -> Iterator[Badge]:
    match idea.stage:
        case "to_1k" | "to_10k":
            assert months_left is not None
            wanted = play.settings.milestones[idea.badges].supporters
            yield Badge(
                f"stage {5 if idea.badges else 4}: {idea.supporters:,} of {wanted:,}",
                short=f"{idea.supporters}/{badge_name(wanted)}",
            )
            time = f"month {idea.month}, {months_left} left"
            yield Badge(time, "bad" if months_left <= 2 else "plain", f"{months_left} left")
        case "develop":
            yield Badge(f"Develop {idea.develop_square} of {play.settings.develop_turns}")
        case "ended":
            yield Badge("PASSED", "good") if idea.fate == "passed" else Badge("ended", "faint")
        case stage:
            yield Badge(_STAGES[stage])


def _marks(play: Play, idea: Idea) -> Iterator[Badge]:
    badges = [badge_name(taken.supporters) for taken in play.settings.milestones[: idea.badges]]
    marks = [" ".join(badges), "popular" * idea.popular, "Staff Pick" * idea.picked]
    if any(marks):
        yield Badge(", ".join(filter(None, marks)), "good")
    elif idea.developed and not idea.months:
        yield Badge("developed", "faint")

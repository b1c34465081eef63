"""Each player's numbers, and the columns that `companion stats` shows them in."""

from collections.abc import Sequence

from companion.engine.board import Figures
from companion.engine.statistics import Section, Statistic
from companion.games.ideas.state import Idea, IdeasState

_LEVELS = {"1k": 1000, "5k": 5000, "10k": 10_000}


def _tally_columns(share_of: str) -> tuple[Statistic, ...]:
    return (
        Statistic("ideas", "ideas"),
        *(Statistic(f"badges_{name}", name.upper(), share_of=share_of) for name in _LEVELS),
        Statistic("reviews", "reviews", share_of=share_of),
        Statistic("passed", "passed", share_of=share_of),
    )


STATISTICS = (
    Section("Ideas and badges", _tally_columns("")),
    Section(
        "Fastest, in months",
        tuple(Statistic(f"fastest_{name}", name.upper(), min) for name in _LEVELS),
    ),
    Section("Developed against plain ideas", _tally_columns("ideas"), ("developed", "plain")),
)


def figures(state: IdeasState) -> Figures:
    scores = state.scores()
    return {name: {"score": scores[name], **_of(state.ideas_of(name))} for name in state.names}


def _of(ideas: Sequence[Idea]) -> dict[str, int]:
    numbers = _tally(ideas)
    decided = [idea for idea in ideas if idea.stage not in ("title", "idea")]
    for group, developed in (("developed", True), ("plain", False)):
        tally = _tally([idea for idea in decided if idea.developed == developed])
        numbers |= {f"{group}_{key}": number for key, number in tally.items()}
    # By supporters and months played, so that records hold under any milestones or calendar.
    for name, level in _LEVELS.items():
        ages = [
            age
            for idea in ideas
            for age, month in enumerate(idea.months, 1)
            if month.supporters >= level
        ]
        if ages:
            numbers[f"fastest_{name}"] = min(ages)
    return numbers


def _tally(ideas: Sequence[Idea]) -> dict[str, int]:
    fates = [idea.fate for idea in ideas]
    return {
        "ideas": len(ideas),
        **{
            f"badges_{name}": sum(idea.badges > index for idea in ideas)
            for index, name in enumerate(_LEVELS)
        },
        "reviews": fates.count("passed") + fates.count("failed_review"),
        "passed": fates.count("passed"),
    }

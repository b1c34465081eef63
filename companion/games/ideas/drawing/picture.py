"""The stages as a board, and a card for each idea."""

from math import ceil, sqrt
from typing import NamedTuple

from companion.engine.drawing import Drawing, Mark, Picture, Standing, places_by
from companion.engine.game import Events
from companion.engine.routes import Pose
from companion.engine.text import counted
from companion.games.ideas.drawing.life import Life, life_of
from companion.games.ideas.state import NEW_IDEA, Idea, IdeasState, Stage
from companion.games.ideas.text.scoreboard import months_left
from companion.games.ideas.text.wording import badge_name

_STAGES: tuple[Stage, ...] = (
    "idea", "develop", "submit", "first_month", "to_1k", "to_10k", "waiting", "review",
)  # fmt: skip
_TILE_WIDTH = 154
_BADGES = ("bronze", "silver", "gold")


class Tile(NamedTuple):
    """One stage of the board."""

    stage: Stage
    title: str
    x: float


class DrawnIdea(NamedTuple):
    """An idea's piece on the board."""

    title: str
    player: str
    pose: Pose
    size: float


class IdeaCard(NamedTuple):
    """How one idea is doing, or has ended."""

    title: str
    player: str
    status: str
    is_on_turn: bool
    supporters: int = 0
    wanted: int = 0
    """The supporters that its next badge needs."""
    months_left: int = 0
    marks: tuple[Mark, ...] = ()
    life: Life | None = None
    symbol: str = "no-idea"
    """What to draw while there is no month to chart."""
    has_passed: bool = False


class IdeasBoard(NamedTuple):
    """All that the template draws."""

    tiles: tuple[Tile, ...]
    pieces: tuple[DrawnIdea, ...]
    cards: tuple[IdeaCard, ...]
    columns: int


def picture(state: IdeasState, happened: Events) -> Picture:
    cards = _live_cards(state) if state.agenda else [_card(state, idea) for idea in state.ideas]
    columns = len(cards) if len(cards) <= 3 else ceil(sqrt(len(cards)))
    tiles = _tiles(state)
    board = IdeasBoard(tiles, _pieces(state, tiles), tuple(cards), columns)
    return Picture(_standings(state), board)


def _standings(state: IdeasState) -> tuple[Standing, ...]:
    """The supporters of a live idea decide between equal scores."""
    scores, live = state.scores(), [idea for idea in state.ideas if not idea.fate]
    supporters = {
        name: max((idea.supporters for idea in live if idea.player == name), default=0)
        for name in state.names
    }
    ranks = places_by({name: (scores[name], supporters[name]) for name in state.names})
    return tuple(
        Standing(name, counted(scores[name], "point"), _badges_won(state, name), ranks[name])
        for name in state.names
    )


def _badges_won(state: IdeasState, player: str) -> tuple[Mark, ...]:
    highest = [idea.badges for idea in state.ideas_of(player)]
    return tuple(
        _badge(state, index)._replace(amount=highest.count(index + 1))
        for index in reversed(range(len(_BADGES)))
        if index + 1 in highest
    )


def _badge(state: IdeasState, index: int) -> Mark:
    return Mark(_BADGES[index], f"{badge_name(state.settings.milestones[index].supporters)} badge")


def _tiles(state: IdeasState) -> tuple[Tile, ...]:
    first, _, last = (badge_name(one.supporters) for one in state.settings.milestones)
    titles = ("Idea", "Develop", "Submit", "Month 1", f"To {first}", f"To {last}", "Wait", "Review")
    return tuple(
        Tile(stage, title, (index + 0.5) * _TILE_WIDTH)
        for index, (stage, title) in enumerate(zip(_STAGES, titles, strict=True))
    )


def _pieces(state: IdeasState, tiles: tuple[Tile, ...]) -> tuple[DrawnIdea, ...]:
    pieces = []
    for tile in tiles:
        here = [idea for idea in state.ideas if _stage_of(idea) == tile.stage]
        across = ceil(sqrt(len(here)))
        for index, idea in enumerate(here):
            size, (row, column) = min(120 / across, 84), divmod(index, across)
            x = tile.x + (column - (across - 1) / 2) * size
            y = 152 + (row - (ceil(len(here) / across) - 1) / 2) * size * 0.8
            pieces.append(DrawnIdea(idea.title, idea.player, Pose(x, y, 0, 0, 0), size))
    return tuple(pieces)


def _stage_of(idea: Idea) -> Stage:
    return "idea" if idea.stage == "title" else idea.stage


def _live_cards(state: IdeasState) -> list[IdeaCard]:
    """A player with no live idea gets a card too, so that each keeps their place on the screen."""
    cards = []
    for name in state.names:
        is_trying = state.agenda[0] == NEW_IDEA and state.player == name
        status = "Throws for an idea" if state.pool else "No ideas are left"
        live = [_card(state, idea) for idea in state.ideas_of(name) if not idea.fate]
        cards += live or [IdeaCard(name, name, status, is_trying)]
    return cards


def _card(state: IdeasState, idea: Idea) -> IdeaCard:
    marks = []
    if idea.popular:
        marks.append(Mark("popular", "popular"))
    if idea.picked:
        marks.append(Mark("staff_pick", "Staff Pick"))
    marks += [_badge(state, index) for index in range(idea.badges)]
    milestones = state.settings.milestones
    return IdeaCard(
        idea.title,
        idea.player,
        _status(state, idea),
        bool(state.agenda) and state.agenda[0] != NEW_IDEA and state.idea is idea,
        idea.supporters,
        milestones[min(idea.badges, len(milestones) - 1)].supporters,
        (months_left(state, idea) or 0) if idea.months and state.agenda else 0,
        tuple(marks),
        life_of(state.settings, idea) if idea.months else None,
        "rejected" if idea.fate else _stage_of(idea),
        idea.fate == "passed",
    )


def _status(state: IdeasState, idea: Idea) -> str:
    settings = state.settings
    if idea.fate in ("no_badge", "badge_1k", "badge_5k"):
        return f"Missed {badge_name(settings.milestones[idea.badges].supporters)}"
    if idea.fate:
        return {"rejected": "Rejected", "passed": "Passed!"}.get(idea.fate, "Failed the review")
    if not state.agenda:
        return "Cut short"
    if idea.stage in ("to_1k", "to_10k"):
        return f"{counted(months_left(state, idea) or 0, 'month')} left"
    return {
        "develop": f"Developing: {idea.develop_square} of {settings.develop_turns}",
        "submit": "To be submitted",
        "first_month": "First month",
        "waiting": "Waits for the review",
        "review": "In review!",
    }.get(idea.stage, "A new idea")


DRAWING = Drawing(__package__, picture)

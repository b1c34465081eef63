"""Statistics in words, for the terminal and the pages."""

from companion.app.records.careers import BestHeat, Career
from companion.app.records.fairness import FaceCounts
from companion.app.records.ratings import ENOUGH_GAMES, Rating
from companion.engine.statistics import Statistic
from companion.engine.text import counted

RATING_MEANING = (
    f"A rating is shown after {ENOUGH_GAMES} games against people. It is a cautious guess at "
    "skill: beating a strong player raises it most, and losing lowers it."
)
_SOURCES = {
    "typed": "Typed in",
    "phone": "Tapped on a phone",
    "software": "The computer's own",
    "pixels": "Pixels dice",
}


def dice_title(faces: FaceCounts) -> str:
    source = _SOURCES.get(faces.source, faces.source.replace(":", " ", 1))
    return f"{source}: {counted(faces.dice, 'die', 'dice')} with {len(faces.sides)} sides"


def verdict_text(faces: FaceCounts) -> str:
    if faces.verdict == "too few":
        return "Too few throws to tell."
    often = f"{faces.p_value:.1%}" if faces.p_value >= 0.001 else "under 0.1%"
    text = f"They look {faces.verdict}: fair dice are this uneven {often} of the time."
    if faces.verdict == "fair":
        hidden_bias = 1.4 / faces.dice**0.5
        text += f" A face that is off by under {hidden_bias:.0%} of all throws may not show yet."
    return text


def figure_text(career: Career, column: Statistic, group: str) -> str:
    number = career.figure(column, group)
    if number is None:
        return "-"
    whole = career.figure(Statistic(column.share_of, ""), group) if column.share_of else None
    return f"{number:,} ({number / whole:.0%})" if whole else f"{number:,}"


def rating_text(rating: Rating | None) -> str:
    return f"{rating.value:.1f}" if rating and rating.games >= ENOUGH_GAMES else "-"


def best_heat_text(heat: BestHeat, unit: str) -> str:
    date = heat.at.partition("T")[0]
    length = counted(heat.turns, unit)
    return f"{heat.course}: {heat.winner}, in {length} (game {heat.game_id}, {date})"

"""Players' statistics and the fairness of dice, as tables and as JSON."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from companion.app.records.careers import Career, player_key
from companion.app.records.fairness import FaceCounts
from companion.app.records.players import GameStatistics
from companion.engine.statistics import Section
from companion.ui.cli.output.figure_table import table_lines
from companion.ui.cli.output.json_lines import Record
from companion.ui.terminal.charset import can_draw
from companion.ui.terminal.drawing.lines import paragraphs, styled
from companion.ui.text.records import (
    RATING_MEANING,
    best_heat_text,
    dice_title,
    figure_text,
    rating_text,
    verdict_text,
)

_GAMES_HEADINGS = ("played", "unfinished", "won", "streak", "best streak")
_LONGEST_BAR = 30
_BEFORE_THE_BAR = 24
"""The columns that a face and its two counts take."""


def player_records(statistics: GameStatistics) -> Iterator[Record]:
    game = statistics.game
    for career in statistics.careers:
        record: dict[str, object] = {
            "type": "stats",
            "game": game.key if game else "all",
            "player": career.name,
            "games": len(career.games),
            "unfinished": career.unfinished,
            "wins": career.wins,
            "streak": career.streak,
            "best_streak": career.best_streak,
            "rating": rating.value if (rating := statistics.ratings.get(career.name)) else None,
            "against": {one.rival: (one.ahead, one.behind) for one in career.rivalries},
        }
        for section in game.statistics if game else ():
            for group in section.groups or ("",):
                figures = {column.key: career.figure(column, group) for column in section.columns}
                record |= {group: figures} if group else figures
        record["best_heats"] = [
            {"course": heat.course, "turns": heat.turns, "id": heat.game_id}
            for heat in statistics.best_heats
            if player_key(heat.winner) == player_key(career.name)
        ]
        yield record


def player_lines(statistics: GameStatistics, width: int) -> list[Text]:
    game, careers = statistics.game, statistics.careers
    lines = paragraphs([game.title if game else "All games"], width, "bold")

    def add_table(title: str, headings: Sequence[str], rows: list[list[str]]) -> None:
        if rows:
            lines.extend([Text(), *paragraphs([title], width), *table_lines(headings, rows, width)])

    ratings = [rating_text(statistics.ratings.get(career.name)) for career in careers]
    if any(rating != "-" for rating in ratings):
        games = [[*_games_row(career), own] for career, own in zip(careers, ratings, strict=True)]
        add_table("Games", (*_GAMES_HEADINGS, "rating"), games)
        lines += paragraphs([RATING_MEANING], width)
    else:
        add_table("Games", _GAMES_HEADINGS, list(map(_games_row, careers)))
    for section in game.statistics if game else ():
        headings = [column.heading for column in section.columns]
        add_table(section.title, headings, _section_rows(section, careers))
    rivalries = [
        [f"{one.player} v {one.rival}", str(one.ahead), str(one.behind)]
        for one in statistics.rivalries
    ]
    add_table("Head to head", ("ahead", "behind"), rivalries)
    if game and game.racing and statistics.best_heats:
        unit = game.racing.duration.removesuffix("s")
        best = [best_heat_text(heat, unit) for heat in statistics.best_heats]
        lines += [Text(), *paragraphs(["Best heats", *best], width, hang=2)]
    return lines


def dice_record(faces: FaceCounts) -> Record:
    return {
        "type": "dice",
        "source": faces.source,
        "dice": faces.dice,
        "counts": {face: faces.counts[face] for face in faces.expected},
        "p": faces.p_value,
        "verdict": faces.verdict,
    }


def dice_lines(faces: FaceCounts, width: int) -> list[Text]:
    scale = max(min(width - _BEFORE_THE_BAR, _LONGEST_BAR), 1) / max(faces.counts.values())
    block = "█" if can_draw() else "#"
    bars = [
        styled(f"{face:>6} {faces.counts[face]:>6,} {f'({fair:,.0f})':>8} ")
        + Text(block * round(faces.counts[face] * scale))
        for face, fair in faces.expected.items()
    ]
    verdict = f"{verdict_text(faces)} The numbers in brackets are what fair dice would average."
    return [*paragraphs([dice_title(faces)], width, "bold"), *bars, *paragraphs([verdict], width)]


def _games_row(career: Career) -> list[str]:
    counts = (len(career.games), career.unfinished, career.wins, career.streak, career.best_streak)
    return [career.name, *(f"{n:,}" for n in counts)]


def _section_rows(section: Section, careers: Sequence[Career]) -> list[list[str]]:
    if section.groups and len(careers) > 1:
        careers = [*careers, Career("(all)", [game for one in careers for game in one.games])]
    return [
        [f"{career.name}, {group}" if group else career.name]
        + [figure_text(career, column, group) for column in section.columns]
        for career in careers
        for group in section.groups or ("",)
    ]

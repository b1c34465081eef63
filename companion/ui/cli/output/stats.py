"""Players' careers and the fairness of dice, as tables and as JSON."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from companion.app.records.careers import Career, head_to_head, player_key
from companion.app.records.fairness import FaceCounts
from companion.engine.game import AnyGame
from companion.engine.statistics import Section, Statistic
from companion.engine.text import counted
from companion.store.summaries import Summary
from companion.ui.cli.output.json_lines import Record
from companion.ui.terminal.charset import can_draw
from companion.ui.terminal.drawing.columns import table_lines
from companion.ui.terminal.drawing.lines import paragraphs, styled

_MOST_RIVALRIES = 10
_SOURCES = {"typed": "Typed in", "software": "The computer's own", "pixels": "Pixels dice"}
_LONGEST_BAR = 30


class Chapter(NamedTuple):
    game: AnyGame | None
    """None for all games together."""
    players: Mapping[str, Career]
    ratings: Mapping[str, float]
    best_heats: Mapping[str, tuple[int, str, Summary]]


def records(chapter: Chapter, only: str | None) -> Iterator[Record]:
    game = chapter.game
    for key, career in _chosen(chapter, only).items():
        record: dict[str, object] = {"type": "stats", "game": game.key if game else "all"}
        record |= {"player": career.name, "games": len(career.games)}
        record |= {n: getattr(career, n) for n in ("unfinished", "wins", "streak", "best_streak")}
        record |= {
            "rating": chapter.ratings.get(key),
            "against": head_to_head(chapter.players, key),
        }
        for section in game.statistics if game else ():
            for group in section.groups or ("",):
                figures = {column.key: career.figure(column, group) for column in section.columns}
                record |= {group: figures} if group else figures
        best = [
            (c, n, g.id) for c, (n, who, g) in chapter.best_heats.items() if player_key(who) == key
        ]
        yield record | {"best_heats": [{"course": c, "turns": n, "id": id} for c, n, id in best]}


def lines(chapter: Chapter, only: str | None) -> list[Text]:
    width, game, players = shutil.get_terminal_size().columns, chapter.game, _chosen(chapter, only)
    found = [Text(), *paragraphs([game.title if game else "All games"], width, "bold")]

    def add(title: str, headings: Sequence[str], rows: list[list[str]]) -> None:
        if rows:
            found.extend([Text(), *paragraphs([title], width)])
            found.extend(table_lines(["", *headings], rows, width))

    rows = [
        [
            c.name,
            *(f"{n:,}" for n in (len(c.games), c.unfinished, c.wins, c.streak, c.best_streak)),
            f"{chapter.ratings[key]:.1f}" if key in chapter.ratings else "-",
        ]
        for key, c in players.items()
    ]
    add("Games", ("played", "unfinished", "won", "streak", "best streak", "rating"), rows)
    for section in game.statistics if game else ():
        add(
            section.title, [c.heading for c in section.columns], _rows(section, [*players.values()])
        )
    add("Head to head", ("ahead", "behind"), _rivalries(chapter, only))
    if game and game.racing and chapter.best_heats:
        unit = game.racing.duration
        best = (
            f"{course}: {winner}, in {counted(turns, unit[:-1])} (game {heat.id}, {heat.at[:10]})"
            for course, (turns, winner, heat) in chapter.best_heats.items()
        )
        found += [Text(), *paragraphs(["Best heats", *best], width, hang=2)]
    return found


def dice_record(tally: FaceCounts) -> Record:
    counts = {face: tally.counts[face] for face in tally.expected}
    figures = {"dice": tally.dice, "counts": counts, "p": tally.p_value, "verdict": tally.verdict}
    return {"type": "dice", "source": tally.source, **figures}


def dice_lines(tally: FaceCounts) -> list[Text]:
    width = shutil.get_terminal_size().columns
    source = _SOURCES.get(tally.source, tally.source.replace(":", " ", 1))
    title = f"{source}: {counted(tally.dice, 'die', 'dice')} with {len(tally.sides)} sides"
    scale = max(min(width - 24, _LONGEST_BAR), 1) / max(tally.counts.values())
    bars = [
        styled(f"{face:>6} {tally.counts[face]:>6,} {f'({fair:,.0f})':>8} ")
        + Text(("█" if can_draw() else "#") * round(tally.counts[face] * scale))
        for face, fair in tally.expected.items()
    ]
    often = f"{tally.p_value:.1%}" if tally.p_value >= 0.001 else "under 0.1%"
    verdict = {
        "too few": "Too few throws to tell.",
        "fair": f"They look fair: fair dice are this uneven {often} of the time. "
        f"A face that is off by under {1.4 / tally.dice**0.5:.0%} of all throws may not show yet.",
        "uneven": f"They look uneven: fair dice are this uneven {often} of the time.",
    }[tally.verdict]
    verdict += " In brackets is a fair share."
    return [Text(), *paragraphs([title], width, "bold"), *bars, *paragraphs([verdict], width)]


def _chosen(chapter: Chapter, only: str | None) -> Mapping[str, Career]:
    return chapter.players if only is None else {only: chapter.players[only]}


def _rivalries(chapter: Chapter, only: str | None) -> list[list[str]]:
    """All of one player's, or else the most played."""
    players = chapter.players
    if only is not None:
        own = head_to_head(players, only)
        return [[f"{players[only].name} v {name}", *map(str, score)] for name, score in own.items()]
    pairs = [
        (ahead, players[other].beaten[key], career.name, players[other].name)
        for key, career in players.items()
        for other, ahead in career.beaten.items()
    ]
    pairs = [p for p in pairs if p[0] > p[1] or (p[0] == p[1] and p[2] < p[3])]
    pairs.sort(key=lambda pair: -pair[0] - pair[1])
    return [
        [f"{a} v {b}", str(ahead), str(behind)] for ahead, behind, a, b in pairs[:_MOST_RIVALRIES]
    ]


def _rows(section: Section, players: Sequence[Career]) -> list[list[str]]:
    if section.groups and len(players) > 1:
        players = [*players, Career("(all)", [game for one in players for game in one.games])]
    return [
        [f"{career.name}, {group}" if group else career.name]
        + [_cell(career, column, group) for column in section.columns]
        for career in players
        for group in section.groups or ("",)
    ]


def _cell(career: Career, column: Statistic, group: str) -> str:
    number = career.figure(column, group)
    if number is None:
        return "-"
    whole = career.figure(Statistic(column.share_of, ""), group) if column.share_of else None
    return f"{number:,} ({number / whole:.0%})" if whole else f"{number:,}"

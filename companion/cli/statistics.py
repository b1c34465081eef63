"""`stats`: it reads the log and takes no lock, so it works during a game."""

import shutil
from collections.abc import Sequence

from rich.text import Text

from companion.cli.options import Common
from companion.console.columns import table_lines
from companion.console.json_lines import Record, write_json
from companion.console.lines import paragraphs
from companion.console.transcript import say, write_lines
from companion.engine.game import AnyGame
from companion.engine.statistics import Section, Statistic
from companion.games import REGISTRY, find_game
from companion.store.errors import LogError
from companion.store.log import NO_GAMES, Log
from companion.store.records import Standing
from companion.table.careers import Career, careers, sections_of


def show(common: Common, key: str | None) -> None:
    games = [find_game(key)] if key is not None else list(map(find_game, REGISTRY))
    played: list[tuple[AnyGame, list[Career]]] = []
    with Log(common.log_path, writing=False) as log:
        found = list(log.standings())
        standings = [standing for standing in found if isinstance(standing, Standing)]
        failures = [failure for failure in found if isinstance(failure, LogError)]
        for game in games:
            players, left_out = careers(log, game, standings)
            played += [(game, players)] if players else []
            failures += left_out
    if common.as_json:
        write_json(_record(game, career) for game, players in played for career in players)
    elif played:
        write_lines([line for game, players in played for line in _lines(game, players)][1:])
    elif not failures:
        start = f"companion play {games[0].key}"
        say(f"{games[0].title} has not been played yet: start with {start}." if key else NO_GAMES)
    if failures:
        raise failures[0]


def _record(game: AnyGame, career: Career) -> Record:
    record: dict[str, object] = {"type": "stats", "game": game.key, "player": career.name}
    for section in sections_of(game):
        for group in section.groups or ("",):
            figures = {column.key: career.figure(column, group) for column in section.columns}
            record |= {group: figures} if group else figures
    return record


def _lines(game: AnyGame, players: Sequence[Career]) -> list[Text]:
    width = shutil.get_terminal_size().columns
    lines = [Text(), *paragraphs([game.title], width, "bold")]
    for section in sections_of(game):
        headings = ["", *(column.heading for column in section.columns)]
        lines += [Text(), *paragraphs([section.title], width)]
        lines += table_lines(headings, _rows(section, players), width)
    return lines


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

"""A season's table, as several front ends show it."""

from companion.app.dates import date_in_words
from companion.app.seasons import Night, Season
from companion.engine.text import counted
from companion.tournament.seasons import NightScore
from companion.ui.text.exports import as_html
from companion.ui.text.tournaments import Cell, Grid


def season_summary(season: Season) -> str:
    open_ones = f", and {len(season.unfinished)} under way" if season.unfinished else ""
    return f"{counted(len(season.nights), 'night')}{open_ones}."


def night_text(night: Night) -> str:
    return f"{night.title}, {date_in_words(night.started_at.astimezone())}"


def season_table(season: Season) -> Grid:
    """For reading. It has a column for each night, with the dropped points in brackets."""
    rows: list[list[Cell]] = [
        [row.place, row.name, row.points, row.nights_won, *map(_shown, row.nights), row.decided_by]
        for row in season.standings
    ]
    nights = (f"N{number}" for number in range(1, len(season.nights) + 1))
    return Grid(("Place", "Name", "Points", "Won", *nights, "Decided by"), rows)


def season_notes(season: Season) -> list[str]:
    """What the table's columns are, and how it is scored."""
    nights = [f"N{n}: {night_text(night)}" for n, night in enumerate(season.nights, 1)]
    waiting = [f"{night_text(night)} counts once it is over." for night in season.unfinished]
    dropped = " Points in brackets are dropped." if season.rules.best else ""
    key = f"Won is the nights won. A dash is a night missed.{dropped}"
    return [*nights, *waiting, f"{season.rules.describe()} {key if nights else ''}".rstrip()]


def season_sheet(season: Season) -> Grid:
    """For a spreadsheet, in which every figure is a number."""
    rows: list[list[Cell]] = []
    for row in season.standings:
        points: list[Cell] = [night.points if night.place else "" for night in row.nights]
        dropped = sum(night.points for night in row.nights if night.is_dropped)
        rows.append(
            [row.place, row.name, row.points, row.nights_won, *points, dropped, row.decided_by]
        )
    nights = map(night_text, season.nights)
    return Grid(("Place", "Name", "Points", "Nights won", *nights, "Dropped", "Decided by"), rows)


def season_page(season: Season, style_sheet: str = "") -> str:
    return as_html(
        "season.html",
        style_sheet=style_sheet,
        title=season.title,
        summary=season_summary(season),
        standings=season_table(season),
        notes=season_notes(season),
    )


def _shown(night: NightScore) -> Cell:
    if night.place is None:
        return "-"
    return f"({night.points})" if night.is_dropped else night.points

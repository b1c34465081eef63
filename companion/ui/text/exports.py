"""A tournament as CSV, and as one page to print. Names stay text in both."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from statistics import fmean

from companion.tournament import wording
from companion.tournament.rosters.racers import FORMULA
from companion.tournament.standings import scoring
from companion.tournament.state import Lineup, Tournament
from companion.ui.text import tournaments
from companion.ui.text.tournaments import Grid

_STYLE = """
body { font: 11pt system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% }
th, td { border-bottom: 1px solid #bbb; padding: .25rem .6rem; text-align: left }
h2 { break-after: avoid } tr, svg { break-inside: avoid }
svg { max-width: 100%; max-height: 24cm; font-size: 13px }
rect { fill: #fff; stroke: #333 } path { fill: none; stroke: #777 }
.won { font-weight: bold } .small { font-size: 10px; fill: #555 }
"""
_BRACKETS = {"Bracket": ("main", "grand"), "Second chance": ("losers",), "Final": ("final",)}
_BOX, _COLUMN, _LINE, _LONGEST_NAME = 170, 200, 18, 22


def as_csv(sheet: Grid) -> str:
    text = io.StringIO()
    for row in (sheet.headings, *sheet.rows):
        cells = (_visible(cell) if isinstance(cell, str) else cell for cell in row)
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerow(
            f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in cells
        )
    return text.getvalue()


def as_html(state: Tournament, achievements: Mapping[int, str]) -> str:
    title = _text(state.rules.title)
    parts = [f"<h1>{title}</h1><p>{_text(tournaments.summary(state))}</p><h2>Standings</h2>"]
    parts += [_table(tournaments.standings_sheet(state)), f"<p>{_text(scoring(state))}</p>"]
    if achievements:
        rows = [(state.name(racer), text) for racer, text in achievements.items()]
        parts += ["<h2>For the presenter</h2>", _table(Grid(("Name", "Achievement"), rows))]
    for heading, stages in _BRACKETS.items():
        lineups = [one for one in state.lineups.values() if one.heat.stage in stages]
        if lineups and (state.is_bracket or "final" in stages):
            parts += [f"<h2>{heading}</h2>", _bracket(state, lineups, heading)]
    parts += ["<h2>Heats</h2>", _table(tournaments.schedule_sheet(state))]
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f"<title>{title}</title><style>{_STYLE}</style>"
    return "\n".join(
        [f'<!doctype html><html lang="en"><head>{head}</head><body>', *parts, "</body></html>\n"]
    )


def _visible(text: str) -> str:
    return "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)


def _text(cell: object) -> str:
    return escape(_visible(str(cell)))


def _table(sheet: Grid) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in sheet.headings)
    rows = ("<tr>" + "".join(f"<td>{_text(c)}</td>" for c in row) + "</tr>\n" for row in sheet.rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>\n{''.join(rows)}</tbody></table>"


def _bracket(state: Tournament, lineups: Sequence[Lineup], label: str) -> str:
    """A column for each round. A heat stands level with those that feed it, if there is room."""
    rounds = sorted({one.heat.round for one in lineups})
    tall = _LINE * max(len(one.lanes) for one in lineups) + 6
    drawn = {one.heat.number: one for one in lineups}
    feeders = {
        number: [*{s[0]: None for s in one.heat.slots if not isinstance(s, int) and s[0] in drawn}]
        for number, one in drawn.items()
    }
    tops = {heat: 14.0 + row * (tall + 20) for row, heat in enumerate(_leaves(feeders))}
    lefts = {number: rounds.index(one.heat.round) * _COLUMN + 1 for number, one in drawn.items()}
    shapes, bottom = [], 0.0
    for own_round in rounds:
        heats, free = [n for n, one in drawn.items() if one.heat.round == own_round], 0.0
        tops |= {n: fmean(tops.get(s, 14.0) for s in feeders[n]) for n in heats if feeders[n]}
        for number in sorted(heats, key=tops.__getitem__):
            top = tops[number] = max(tops[number], free)
            bottom = max(bottom, free := top + tall + 20)
            for source in feeders[number]:
                start = f"M{lefts[source] + _BOX} {tops.get(source, top) + tall / 2:g}"
                shapes.append(f'<path d="{start}H{lefts[number] - 15}V{top + tall / 2:g}h15"/>')
            shapes += _box(state, drawn[number], lefts[number], top, tall)
    size = len(rounds) * _COLUMN, round(bottom)
    opening = '<svg role="img" aria-label="{}" width="{}" viewBox="0 0 {} {}">'
    return opening.format(label, size[0], *size) + "\n".join(shapes) + "</svg>"


def _leaves(feeders: Mapping[int, Sequence[int]]) -> Iterator[int]:
    """The heats that nothing feeds, in an order in which no lines cross."""
    stack, seen = list(feeders), set()
    while stack:
        if (heat := stack.pop()) not in seen:
            seen.add(heat)
            stack += reversed(feeders[heat])
            if not feeders[heat]:
                yield heat


def _box(state: Tournament, lineup: Lineup, left: int, top: float, tall: int) -> Iterator[str]:
    status = {"unneeded": "not needed", "walkover": "walkover"}.get(lineup.status, "")
    status = status or "if needed" * bool(lineup.heat.repeats and not lineup.run)
    caption = f"Heat {lineup.heat.number} {status}"
    yield f'<text class="small" x="{left}" y="{top - 3:g}">{caption}</text>'
    yield f'<rect x="{left}" y="{top:g}" width="{_BOX}" height="{tall}" rx="4"/>'
    for lane, name in enumerate(wording.lane_names(state, lineup)):
        style = ' class="won"' if lineup.order[:1] == (lineup.lanes[lane],) else ""
        shown = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
        baseline = top + _LINE * (lane + 1) - 1
        yield f'<text{style} x="{left + 6}" y="{baseline:g}">{_text(shown)}</text>'

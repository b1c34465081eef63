"""Showing what was read from a roster file, and asking about whatever is not certain."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.errors import Refused, Unreadable
from companion.engine.text import counted, fold, match_option, whole_number
from companion.tournament.changes import Racer
from companion.tournament.rosters.choices import (
    EXTRAS,
    NO_CHOICES,
    NO_COLUMN,
    Choices,
    Lines,
    RosterQuestion,
    Row,
    Sheet,
    WhichColumns,
    WhichLines,
    WhichSheet,
)
from companion.tournament.rosters.racers import Roster
from companion.ui.terminal.drawing.lines import padded, styled
from companion.ui.terminal.printing import text_width
from companion.ui.terminal.questions import Question, yes_or_no
from companion.ui.text.rosters import read_lines

Ask = Callable[[Question, Sequence[str]], str]
"""Puts a question, with some lines to show under it."""
_ROWS_SHOWN, _WIDEST_CELL, _NARROWEST_CELL = 5, 24, 12


def ask_about_roster(ask: Ask, read: Callable[[Choices], Roster], choices: Choices) -> Choices:
    """Ask until `read` succeeds, and the organiser agrees with what it gives."""
    while True:
        try:
            return _ask_until_agreed(ask, read, choices)
        except Unreadable as refusal:
            if not _is_readable(read, choices):
                raise
            # An answer has led to this, such as leaving out every line.
            ask(Question(str(refusal), "", "Press Enter to start again, or type quit.", str), ())


def _is_readable(read: Callable[[Choices], Roster], choices: Choices) -> bool:
    try:
        read(choices)
    except Refused as refusal:
        return isinstance(refusal, RosterQuestion)
    return True


def _ask_until_agreed(ask: Ask, read: Callable[[Choices], Roster], choices: Choices) -> Choices:
    while True:
        try:
            roster = read(choices)
        except WhichSheet as doubt:
            choices = _ask_sheets(ask, choices, doubt.sheets, doubt.likeliest)
        except WhichColumns as doubt:
            choices = _ask_columns(ask, read, choices, doubt.rows, ())
        except WhichLines as doubt:
            choices = _ask_lines(ask, choices, doubt)
        else:
            question = Question(
                "Are these the racers?",
                "yes",
                "Type no to change how it is read.",
                yes_or_no,
                intro=roster_lines(roster),
            )
            if ask(question, ()) == "yes":
                return choices
            choices = _ask_what_is_wrong(ask, read, choices, roster)


def roster_lines(roster: Roster) -> list[str]:
    """A table of the racers with their lines in the file, and the notes."""
    racers = roster.racers
    shown = [field for field in Racer._fields if field != "car" or any(one.car for one in racers)]
    rows = [["Line", *map(str.capitalize, shown)]]
    rows += ([str(one.line), *one.racer[: len(shown)]] for one in roster.entries)
    return [f"{counted(len(racers), 'racer')}:", *_table(rows, widest=60), *roster.notes]


def _ask_what_is_wrong(
    ask: Ask, read: Callable[[Choices], Roster], choices: Choices, roster: Roster
) -> Choices:
    options = {
        "columns": "The wrong columns were taken.",
        "lines": "Some lines should be left out, or kept.",
    }
    if len(roster.sheets) > 1:
        options["sheet"] = "The racers are on other sheets."
    if len(roster.spellings) > 1:
        options["letters"] = "Some letters look wrong."
    lines = [f"  {word:<9}{meaning}" for word, meaning in options.items()]
    one_of_them = partial(match_option, options=list(options))
    match ask(Question("What is wrong?", "columns", "Or type quit.", one_of_them), lines):
        case "columns":
            return _ask_columns(ask, read, choices, roster.rows, roster.columns.names)
        case "sheet":
            return _ask_sheets(ask, NO_CHOICES, roster.sheets, roster.sheets[0])
        case "letters":
            return _ask_encoding(ask, choices, roster)
    return _ask_other_lines(ask, choices)


def _ask_sheets(ask: Ask, choices: Choices, sheets: Sequence[Sheet], likeliest: Sheet) -> Choices:
    rows = [["", "Sheet", "Rows", "It starts with"]]
    rows += (
        [str(n), one.name, str(len(one.rows)), one.rows[0].shown] for n, one in enumerate(sheets, 1)
    )
    question = Question(
        "Which sheet has the racers?",
        str(sheets.index(likeliest) + 1),
        "Type its number, or several numbers to join sheets.",
        partial(_numbers, range(1, len(sheets) + 1)),
    )
    numbers = ask(question, _table(rows, widest=40)).split()
    return choices._replace(sheets=[sheets[int(number) - 1].name for number in numbers])


def _ask_columns(
    ask: Ask,
    read: Callable[[Choices], Roster],
    choices: Choices,
    rows: Sequence[Row],
    names: Sequence[int],
) -> Choices:
    used = sorted({n + 1 for row in rows[:200] for n, cell in enumerate(row.cells[:200]) if cell})
    preview = [
        list(map(str, used)),
        *([row.cell(n - 1) for n in used] for row in rows[:_ROWS_SHOWN]),
    ]
    question = Question(
        "Which column has the racers' names?",
        " ".join(str(column + 1) for column in names),
        "Type its number. If the first and the last name are apart, type both, in that order.",
        partial(_numbers, used),
        intro=_table(preview),
    )
    choices = choices._replace(names=ask(question, ()).split(), number=None, group=None, car=None)
    usual = _usual_extras(read, choices)
    for extra, what in zip(
        EXTRAS, ("their numbers", "their groups", "their cars' names"), strict=True
    ):
        if len(used) > len(choices.names):
            question = Question(
                f"Which column has {what}?", usual[extra], "", partial(_one_or_none, used)
            )
            usual[extra] = ask(question, ())
    return choices._replace(number=usual["number"], group=usual["group"], car=usual["car"])


def _usual_extras(read: Callable[[Choices], Roster], choices: Choices) -> dict[str, str]:
    try:
        columns = read(choices).columns
    except WhichLines as doubt:
        return _usual_extras(read, _with_lines(choices, doubt.sheet, doubt.rows, are_racers=False))
    places = {extra: getattr(columns, extra) for extra in EXTRAS}
    return {extra: NO_COLUMN if n is None else str(n + 1) for extra, n in places.items()}


def _ask_lines(ask: Ask, choices: Choices, doubt: WhichLines) -> Choices:
    for row in doubt.rows:
        where = f" of the sheet {doubt.sheet}" if doubt.sheet else ""
        question = Question(f"Is line {row.line}{where} a racer?", "", "Type yes or no.", yes_or_no)
        is_a_racer = ask(question, [f"  {row.shown}"]) == "yes"
        choices = _with_lines(choices, doubt.sheet, [row], are_racers=is_a_racer)
    return choices


def _with_lines(choices: Choices, sheet: str, rows: Sequence[Row], *, are_racers: bool) -> Choices:
    lines = [Lines(row.line, row.line, sheet) for row in rows]
    if are_racers:
        return choices._replace(kept=[*choices.kept, *lines])
    return choices._replace(skipped=[*choices.skipped, *lines])


def _ask_other_lines(ask: Ask, choices: Choices) -> Choices:
    def check(text: str) -> str:
        read_lines(text)
        return text

    advice = "Type lines like 3,7-9. With several sheets, like Wolves:3."
    skipped = ask(Question("Which lines should be left out?", NO_COLUMN, advice, check), ())
    kept = ask(Question("Which lines that were left out are racers?", NO_COLUMN, "", check), ())
    return choices._replace(
        skipped=[
            *(one for one in choices.skipped if one not in read_lines(kept)),
            *read_lines(skipped),
        ],
        kept=[*choices.kept, *read_lines(kept)],
    )


def _ask_encoding(ask: Ask, choices: Choices, roster: Roster) -> Choices:
    encodings = list(roster.spellings)
    rows = [[str(n), roster.spellings[name], name] for n, name in enumerate(encodings, 1)]
    question = Question("Which is right?", "1", "", partial(_one, range(1, len(rows) + 1)))
    return choices._replace(encoding=encodings[int(ask(question, _table(rows, 60))) - 1])


def _numbers(allowed: Sequence[int], text: str) -> str:
    numbers = [whole_number(word) for word in re.split(r"[\s,+]+", text.strip())]
    if not all(number in allowed for number in numbers):
        raise Unreadable(f"Type a number from {allowed[0]} to {allowed[-1]}.")
    return " ".join(map(str, dict.fromkeys(numbers)))


def _one(allowed: Sequence[int], text: str) -> str:
    if " " in (number := _numbers(allowed, text)):
        raise Unreadable("Type just one number.")
    return number


def _one_or_none(allowed: Sequence[int], text: str) -> str:
    return NO_COLUMN if fold(text) in (NO_COLUMN, "no", "n") else _one(allowed, text)


def _table(rows: Sequence[Sequence[str]], widest: int = _WIDEST_CELL) -> list[str]:
    """Long cells are cut. Columns that still do not fit go into a further table below."""
    cells = [[styled(" ".join(cell.split())) for cell in row] for row in rows]
    widths = [
        min(max(cell.cell_len for cell in column), widest) for column in zip(*cells, strict=True)
    ]
    room = text_width() - 1
    while sum(widths) + 2 * len(widths) > room and max(widths) > _NARROWEST_CELL:
        widths[widths.index(max(widths))] -= 1
    parts, used = [list[int]()], 0
    for column, width in enumerate(widths):
        if parts[-1] and used + width + 2 > room:
            parts.append([])
            used = 0
        parts[-1].append(column)
        used += width + 2
    lines = []
    for part in parts:
        lines += [
            "".join(f"  {padded(row[n], widths[n]).plain}" for n in part).rstrip() for row in cells
        ]
        lines.append("")
    return lines[:-1]

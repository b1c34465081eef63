"""A tournament's schedule, standings and podium, as lines for the terminal."""

import shutil
from collections.abc import Mapping

from rich.text import Text

from companion.engine.events import EventText
from companion.tournament import wording
from companion.tournament.standings import scoring, standings
from companion.tournament.state import Tournament
from companion.tournament.wording import summary
from companion.ui.terminal.drawing.big_letters import big_lines
from companion.ui.terminal.drawing.lines import padded, paragraphs, styled
from companion.ui.terminal.printing import text_width
from companion.ui.text.tournaments import podium_texts, standings_sheet


def schedule_lines(state: Tournament, most: int | None = None) -> list[Text]:
    """A line for each heat, or for the first `most` of them."""
    texts = [summary(state)]
    for number, lineup in list(state.lineups.items())[:most]:
        text = f"{number:>4}  {wording.against(state, lineup)}"
        if remark := wording.remark(state, lineup):
            text += f" [{remark}]"
        if result := wording.result(state, lineup):
            text += f": {result}"
        texts.append(text)
    if most is not None and len(state.lineups) > most:
        texts.append("      ... companion tournament schedule lists them all.")
    texts += [
        f"Round {number}: {state.name(racer)} has a bye."
        for number, racer in state.byes.items()
        if racer is not None
    ]
    if fairness := wording.fairness(state):
        texts.append(fairness)
    return paragraphs(texts, text_width(), hang=6)


def standings_lines(state: Tournament) -> list[Text]:
    width = text_width()
    headings, rows = standings_sheet(state)
    cells = [[styled(heading, "dim") for heading in headings]]
    cells += [[styled(str(cell)) for cell in row] for row in rows]
    widths = [max(cell.cell_len for cell in column) + 2 for column in zip(*cells, strict=True)]
    room_for_names = width - sum(widths) + widths[1]
    widths[1] = min(widths[1], max(room_for_names, 12))
    table = [
        Text().join(padded(c, w - 1).append(" ") for c, w in zip(row, widths, strict=True))
        for row in cells
    ]
    return paragraphs([summary(state)], width) + table + paragraphs([scoring(state)], width)


def podium_lines(state: Tournament, achievements: Mapping[int, str]) -> list[Text]:
    ranking = standings(state)
    texts = podium_texts(state, achievements, ranking)
    if sum(row.place == 1 for row in ranking) > 1:
        after_the_places = texts.index("") if achievements else len(texts)
        texts.insert(after_the_places, "To race the tie off, use companion tournament final 1.")
    width = shutil.get_terminal_size().columns
    cheer = big_lines([EventText(texts[0], "", tone="good")], width, 6)
    return cheer + paragraphs(texts, text_width(), hang=2)

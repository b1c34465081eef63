"""A tournament's schedule, standings and podium, as lines for the terminal."""

import shutil
from collections.abc import Mapping

from rich.text import Text

from companion.engine.events import EventText
from companion.engine.text import listed
from companion.tournament import wording
from companion.tournament.standings import scoring
from companion.tournament.state import Lineup, Tournament
from companion.tournament.wording import summary
from companion.ui.terminal.drawing.big_letters import big_lines
from companion.ui.terminal.drawing.lines import padded, paragraphs, styled
from companion.ui.terminal.printing import text_width
from companion.ui.text.tournaments import Grid, podium_texts, standings_table


def heat_line(state: Tournament, lineup: Lineup) -> str:
    spell = wording.label if state.rules.by_group else wording.with_group
    text = f"{lineup.heat.number:>4}  {' v '.join(wording.lane_names(state, lineup, spell))}"
    if remark := wording.remark(state, lineup):
        text += f" [{remark}]"
    if result := wording.result(state, lineup):
        text += f": {result}"
    return text


def schedule_lines(state: Tournament, most: int | None = None) -> list[Text]:
    """A line for each heat, or for the first `most` of them."""
    texts = [summary(state), *(heat_line(state, one) for one in [*state.lineups.values()][:most])]
    if most is not None and len(state.lineups) > most:
        texts.append("      ... companion tournament schedule lists them all.")
    texts += [
        f"Round {number}: {state.name(racer)} has a bye."
        for (_, number), racer in state.byes.items()
        if racer is not None
    ]
    if state.absent:
        texts.append(f"Not here yet: {listed(map(wording.label, state.absent))}.")
    if fairness := wording.fairness(state):
        texts.append(fairness)
    return paragraphs(texts, text_width(), hang=6)


def standings_lines(state: Tournament) -> list[Text]:
    width = text_width()
    table = grid_lines(standings_table(state))
    return paragraphs([summary(state)], width) + table + paragraphs([scoring(state)], width)


def grid_lines(grid: Grid) -> list[Text]:
    """Its second column has names, which are cut if the table is too wide."""
    cells = [[styled(heading, "dim") for heading in grid.headings]]
    cells += [[styled(str(cell)) for cell in row] for row in grid.rows]
    widths = [max(cell.cell_len for cell in column) + 2 for column in zip(*cells, strict=True)]
    room_for_names = text_width() - sum(widths) + widths[1]
    widths[1] = min(widths[1], max(room_for_names, 12))
    return [
        Text().join(padded(c, w - 1).append(" ") for c, w in zip(row, widths, strict=True))
        for row in cells
    ]


def podium_lines(state: Tournament, achievements: Mapping[int, str]) -> list[Text]:
    texts = podium_texts(state, achievements)
    width = shutil.get_terminal_size().columns
    cheer = big_lines([EventText(texts[0], "", tone="good")], width, 6)
    return cheer + paragraphs(texts, text_width(), hang=2)

"""A sentence in letters five pixels high, to be read from across a table."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from companion.engine.events import EventText
from companion.ui.terminal.charset import can_draw, unaccented
from companion.ui.terminal.drawing.lines import TONES

_FONT = {
    "ABCDEFGHIJKLM": """
        .##. ###. .### ###. ### ### .### #..# ### ..# #..# #.. #...#
        #..# #..# #... #..# #.. #.. #... #..# .#. ..# #.#. #.. ##.##
        #### ###. #... #..# ##. ##. #.## #### .#. ..# ##.. #.. #.#.#
        #..# #..# #... #..# #.. #.. #..# #..# .#. #.# #.#. #.. #...#
        #..# ###. .### ###. ### #.. .### #..# ### .#. #..# ### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #..# .##. ###. .##. ###. .### ### #..# #...# #...# #.# #.# ####
        ##.# #..# #..# #..# #..# #... .#. #..# #...# #...# #.# #.# ...#
        #.## #..# ###. #..# ###. .##. .#. #..# #...# #.#.# .#. .#. .##.
        #..# #..# #... #.#. #.#. ...# .#. #..# .#.#. ##.## #.# .#. #...
        #..# .##. #... .#.# #..# ###. .#. .##. ..#.. #...# #.# .#. ####
    """,
    "0123456789.,:!?'-+ ": """
        ### .#. ### ### #.# ### ### ### ### ### . . . # ##. # .. ... ..
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# . . # # ..# # .. .#. ..
        #.# .#. ### .## ### ### ### ..# ### ### . . . # .#. . ## ### ..
        #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# . # # . ... . .. .#. ..
        ### ### ### ### ..# ### ### .#. ### ### # # . # .#. . .. ... ..
    """,
}
_GLYPHS = {
    letter: glyph
    for letters, pixels in _FONT.items()
    for letter, glyph in zip(
        letters, zip(*map(str.split, pixels.strip().splitlines()), strict=True), strict=True
    )
}
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
_MOST_ROWS = 2
"""The most rows that a whole sentence may take. A longer one is shown in its short form."""

Phrase = tuple[str, str]
"""Capitals that all have a glyph, and their style."""


def big_lines(event_texts: Sequence[EventText], width: int, height: int) -> list[Text]:
    """As much of the sentence as fits, as large as fits. It may be nothing."""
    for is_shortened, phrases in enumerate(_wordings(event_texts)):
        for zoom in (2, 1):
            may_break = is_shortened and zoom == 1
            if not may_break and any(_width(text) > width // zoom for text, _ in phrases):
                continue
            rows = _arrange(phrases, width // zoom)
            tall = 3 if zoom == 1 and can_draw() else 6
            if rows and len(rows) * tall <= height and (is_shortened or len(rows) <= _MOST_ROWS):
                return [line for row in rows for line in _draw(row, zoom)]
    return []


def _wordings(event_texts: Sequence[EventText]) -> Iterator[list[Phrase]]:
    """The whole sentence, then shorter and shorter forms. Words with no glyphs are left out."""
    full, short = [], []
    for event_text in event_texts:
        style, text = TONES[event_text.tone], unaccented(event_text.text).upper()
        words = unaccented(event_text.short).upper().split()
        brief = " ".join(word for word in words if set(word) <= _GLYPHS.keys())
        full.append((text if set(text) <= _GLYPHS.keys() else brief, style))
        short.append((brief, style))
    yield full
    for kept in range(len(short), 0, -1):
        yield short[:kept]


def _width(text: str) -> int:
    return sum(len(_GLYPHS[letter][0]) + 1 for letter in text) - 1


def _arrange(phrases: Sequence[Phrase], width: int) -> list[list[Phrase]]:
    """Rows of phrases. One that is too wide breaks between words, if that is enough."""
    rows: list[list[Phrase]] = []
    for text, style in phrases:
        pieces = [text] if _width(text) <= width else text.split()
        for index, piece in enumerate(filter(None, pieces)):
            if _width(piece) > width:
                return []
            follows = rows and (index or len(pieces) == 1)
            if follows and _width(" ".join([*(words for words, _ in rows[-1]), piece])) <= width:
                rows[-1].append((piece, style))
            else:
                rows.append([(piece, style)])
    return rows


def _draw(row: Sequence[Phrase], zoom: int) -> list[Text]:
    blocks = [
        (_cells((" " if index else "") + text, zoom, index > 0), style)
        for index, (text, style) in enumerate(row)
    ]
    height = len(blocks[0][0])
    return [Text.assemble(*((cells[y], style) for cells, style in blocks)) for y in range(height)]


def _cells(text: str, zoom: int, spaced: bool) -> list[str]:
    margin = "." if spaced else ""
    pixels = [margin + ".".join(_GLYPHS[letter][y] for letter in text) for y in range(5)]
    pixels.append("." * len(pixels[0]))
    if zoom == 1 and can_draw():
        pairs = zip(pixels[::2], pixels[1::2], strict=True)
        return ["".join(_HALF_BLOCKS[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    ink = "█" if can_draw() else "#"
    return [row.replace(".", " " * zoom).replace("#", ink * zoom) for row in pixels]

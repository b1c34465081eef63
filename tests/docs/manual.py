"""Reads the pages of the manual, and starts the program that they describe."""

import os
import re
import sys
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
COMPANION = (sys.executable, "-m", "companion")


def program_environment():
    """Makes the program come from this checkout, whichever folder it is started in."""
    return os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1", "COLUMNS": "80"}


class Page:
    """One Markdown file."""

    def __init__(self, path):
        self.path = path
        self.name = path.relative_to(ROOT).as_posix()
        self._tokens = MarkdownIt("commonmark").enable("table").parse(path.read_text("utf-8"))

    def __str__(self):
        return self.name

    def blocks(self):
        """Each block of code, as the words after its opening fence and its text."""
        return [
            (token.info.split(), token.content)
            for token in self._tokens
            if token.type in ("fence", "code_block")
        ]

    def links(self):
        """The target of each link and picture."""
        return [
            token.attrs["href" if token.type == "link_open" else "src"]
            for token in self._inline()
            if token.type in ("link_open", "image")
        ]

    def code_spans(self):
        return [token.content for token in self._inline() if token.type == "code_inline"]

    def prose(self):
        return " ".join(token.content for token in self._inline() if token.type == "text")

    def anchors(self):
        """The names that GitHub gives to the headings."""
        headings = [
            "".join(part.content for part in self._tokens[index + 1].children)
            for index, token in enumerate(self._tokens)
            if token.type == "heading_open"
        ]
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    def rows(self, first_heading):
        """The rows of each table whose first column has this heading, as lists of Markdown."""
        tables, in_row = [], False
        for token in self._tokens:
            if token.type == "table_open":
                tables.append([])
            elif token.type in ("tr_open", "tr_close"):
                in_row = token.type == "tr_open"
                if in_row:
                    tables[-1].append([])
            elif token.type == "inline" and in_row:
                tables[-1][-1].append(token.content)
        return [row for headings, *rows in tables if headings[0] == first_heading for row in rows]

    def _inline(self):
        return [child for token in self._tokens for child in token.children or ()]


PAGES = [Page(path) for path in [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]]

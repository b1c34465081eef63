"""Every link, anchor, picture and source path in the manual exists."""

import re

import pytest

from tests.docs.manual import DOCS, PAGES, ROOT, Page

SOURCE_PATH = re.compile(r"(adapters|companion|docs|firmware|tests|tools)/[\w./*-]*")


def local_links(page):
    """The file and the anchor of each link that stays within the project."""
    for link in page.links():
        if not link.startswith("https://"):
            path, _, anchor = link.partition("#")
            yield (page.path.parent / path).resolve() if path else page.path, anchor


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in local_links(page):
        assert file.exists(), f"There is no {file}."
        if anchor:
            assert anchor in Page(file).anchors(), f"{file.name} has no heading #{anchor}."


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_source_paths_exist(page):
    paths = [span for span in page.code_spans() if SOURCE_PATH.fullmatch(span)]
    assert [path for path in paths if not any(ROOT.glob(path))] == []


def test_the_index_lists_every_page():
    index = Page(DOCS / "README.md")
    listed = {file for file, _ in local_links(index)}
    assert set(DOCS.rglob("*.md")) - listed == {index.path}


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in local_links(page)}
    assert set((DOCS / "pictures").iterdir()) - shown == set()

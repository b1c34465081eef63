import pytest

from companion.ui.terminal.piped import read_lines

TEXT = "3 4\nplace Zoë 2\n"


def lines_of(data, size):
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    return [line for line in read_lines(lambda: next(chunks, b"")) if line != ""]


@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(encoding, end, size):
    assert lines_of(TEXT.replace("\n", end).encode(encoding), size) == ["3 4", "place Zoë 2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line", ["é", "Noël Côté", "CONCEIÇÃO", "O’Hara €", "@a@a", "+/v8"])
def test_a_short_line_is_never_misread(line, encoding):
    assert lines_of(line.encode(encoding), 1000) == [line]


@pytest.mark.parametrize("line", ["🚗", "Bo ★", "李", "Şükrü Trần", "# coding: cp1252 é"])
def test_valid_utf8_is_read_as_utf8(line):
    assert lines_of(line.encode(), 1000) == [line]


def test_bytes_that_windows_leaves_undefined_still_give_a_line():
    assert lines_of(b"Zo\xeb \x81\n3 4", 1000) == ["Zoë \x81", "3 4"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_line_is_given_before_more_is_read(encoding):
    chunks = ["3 4\n".encode(encoding)]
    assert next(read_lines(chunks.pop)) == "3 4"


@pytest.mark.parametrize("size", [100, 100_000])
def test_a_long_line_is_refused_once_and_the_next_is_read(size):
    data = b"1" * 4096 + b"\n" + b"2" * 20_000 + b"\n3 4"
    assert lines_of(data, size) == ["1" * 4096, None, "3 4"]


def test_an_endless_line_is_refused_without_waiting_for_its_end():
    assert next(read_lines(lambda: b"1" * 1000)) is None

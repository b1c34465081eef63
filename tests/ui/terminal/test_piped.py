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


@pytest.mark.parametrize("size", [100, 100_000])
def test_a_long_line_is_refused_once_and_the_next_is_read(size):
    data = b"1" * 4096 + b"\n" + b"2" * 20_000 + b"\n3 4"
    assert lines_of(data, size) == ["1" * 4096, None, "3 4"]


def test_an_endless_line_is_refused_without_waiting_for_its_end():
    assert next(read_lines(lambda: b"1" * 1000)) is None

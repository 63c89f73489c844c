"""The lines that `analyze --jsonl` and the bot protocol read."""

import io

import pytest

from chagok.cli.jsonl import read_lines
from chagok.core.problem import Problem
from chagok.core.text import MAX_TEXT_BYTES, decode

ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


class SlowPipe(io.BytesIO):
    def read1(self, size=-1):
        return super().read1(1)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_encoding_reads_whole_or_a_byte_at_a_time(encoding, mark, ending):
    lines = ["{}", "", "차곡 🎮", "last"]
    data = (mark + ending.join(lines)).encode(encoding)
    assert list(read_lines(io.BytesIO(data))) == list(read_lines(SlowPipe(data))) == lines
    assert decode(data) == "\n".join(lines)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_line_comes_before_the_next_is_read(encoding):
    pipe = SlowPipe("first\r\nsecond".encode(encoding))
    assert next(read_lines(pipe)) == "first"
    assert pipe.read().decode(encoding) == "second"


@pytest.mark.parametrize("ending", ["", "\n"])
def test_the_limit(ending):
    most = "x" * MAX_TEXT_BYTES
    text = f"{most}\n{most}x\n{most * 3}\nnext\n{most}x{ending}"
    assert list(read_lines(io.BytesIO(text.encode()))) == [most, None, None, "next", None]


def test_half_a_character_at_the_end_is_ignored():
    assert list(read_lines(io.BytesIO("{}".encode("utf-16") + b"\n"))) == ["{}"]


def test_a_mark_does_not_move_the_line_that_an_error_names():
    with pytest.raises(Problem, match="line 2 is not UTF-8"):
        decode("a\n".encode("utf-8-sig") + b"\xff")

import pytest
from wcwidth import wcwidth

from chagok.vt.text import _OWN_SYMBOLS, clip, pad, width


@pytest.mark.parametrize(
    ("text", "columns"), [("Score", 5), ("점수", 4), ("← → ↻", 5), ("café", 4), ("🎮!", 3)]
)
def test_width(text, columns):
    assert width(text) == columns


def test_wide_characters_are_never_cut_in_half():
    assert (clip("차곡차곡", 7), pad("차곡", 6, ">")) == ("차곡..", "  차곡")


def test_the_symbols_that_are_not_looked_up_are_one_column_wide():
    assert {wcwidth(symbol) for symbol in _OWN_SYMBOLS} == {1}

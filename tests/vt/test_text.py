import pytest
from wcwidth import wcwidth

from chagok.vt.colour import PLAIN
from chagok.vt.surface import Surface
from chagok.vt.text import _OWN_SYMBOLS, clip, draw, pad, width, wrap


@pytest.mark.parametrize(
    ("text", "columns"), [("Score", 5), ("점수", 4), ("← → ↻", 5), ("café", 4), ("🎮!", 3)]
)
def test_width(text, columns):
    assert width(text) == columns


def test_wide_characters_are_never_cut_in_half():
    assert (clip("차곡차곡", 7), pad("차곡", 6, ">")) == ("차..곡", "  차곡")


def test_what_is_not_looked_up_has_the_width_that_we_give_it():
    assert {wcwidth(symbol) for symbol in _OWN_SYMBOLS} == {1}
    assert {wcwidth(chr(code)) for code in range(ord("가"), ord("힣") + 1)} == {2}


@pytest.mark.parametrize("emoji", ["🎮", "\U0001fae8", "\U0001fafe", "🇰"], ids=ascii)
def test_what_follows_an_emoji_is_placed_however_wide_the_terminal_draws_it(emoji):
    sprite = draw(0, ((f"{emoji}|", PLAIN),))
    assert Surface(9, 1).update(sprite).endswith(f"{emoji}\x1b[1;{width(emoji) + 1}H|")


def test_a_word_that_is_longer_than_a_line_loses_nothing():
    assert wrap("see /a/long/path.toml now", 8) == ["see", "/a/long/", "path.tom", "l now"]

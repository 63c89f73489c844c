import contextlib
import string
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.blocks.analysis import pages
from chagok.blocks.fumen import read_pages, write_fumen
from chagok.blocks.quiz import next_comment, read_quiz
from chagok.core.position import Position
from chagok.core.problem import Problem

from helpers import vectors
from helpers.pasted import FLAGS, HOSTILE, QUIZ, blank_pages, mistyped


def boards(fumen):
    return ["/".join(page["board"]) for page in pages(fumen)]


def test_the_reference_fumens():
    for case in vectors("fumen"):
        assert pages(case["fumen"]) == case["pages"], case["id"]


def test_rows_clear_garbage_rises_and_the_field_is_mirrored():
    mirrored = ".........L/.........L/........LL/XXXXXXX.XX"
    assert boards(FLAGS) == ["XXXXXX....", "XX.XXXXXXX", mirrored, mirrored]
    assert [page.placed for page in read_pages(FLAGS)] == ["I", "L", "", ""]


def test_a_comment_lasts_until_the_next():
    assert [page.comment for page in read_pages(FLAGS)] == ["차곡 😀 100%"] * 2 + [""] * 2
    assert read_pages(HOSTILE)[0].comment == "\x1b[2Jhi\nthere\x9b\ufffd"


@pytest.mark.parametrize(
    ("fumen", "expected"),
    [
        ("v115@vhBRGJAAAKhTageJmBvhAAAA", ["...IIII", "....I/....I/....I/....I"]),
        ("v115@vhBTBJAAABhxSHexSheLmBvhAAAA", ["....OO/....OO", "....OO/....OO"]),
        ("v115@vhBVGJAAABhQLHeSLheNmBvhAAAA", ["....T/...TTT", "....T/....TT/....T"]),
        ("v115@vhBXBJAAABhxDGexDievmBvhAAAA", ["....SS/...SS", "....S/....SS/.....S"]),
        ("v115@vhBUBJAAAAhBPIeBPheMmBvhAAAA", ["...ZZ/....ZZ", ".....Z/....ZZ/....Z"]),
        ("v115@vhBWGJAAAAhgHIeiHheOmBvhAAAA", ["...J/...JJJ", "....JJ/....J/....J"]),
        ("v115@vhBSGJAAAChgWGeiWheKmBvhAAAA", [".....L/...LLL", "....L/....L/....LL"]),
    ],
)
def test_each_piece_flat_and_then_turned(fumen, expected):
    locked = [page["board"] for page in pages(fumen)[1::2]]
    assert ["/".join(row.rstrip(".") for row in rows).rstrip("/") for rows in locked] == expected


def test_version_110_has_a_lower_field():
    base_64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"

    def digits(number, length):
        return "".join(base_64[number >> 6 * n & 63] for n in range(length))

    area, kind_t, flat = 220, 5, 2
    runs = (8, 200), (16, 3), (8, 17)  # the change plus 8, and the cells: three of garbage
    field = "".join(digits(change * area + cells - 1, 2) for change, cells in runs)
    first = digits(kind_t + 8 * flat + 32 * 205, 3)
    unchanged = digits(8 * area + area - 1, 2) + digits(0, 1)
    found = read_pages(f"v110@{field}{first}{unchanged}AAA")
    assert [page.rows for page in found] == [("XXX.......",), ("XXX.TTT...", ".....T....")]


def test_a_quiz_moves_on_with_each_piece():
    comments = [page.comment for page in read_pages(QUIZ)]
    assert comments == ["#Q=[](T)IOS", "#Q=[T](O)S", "#Q=[O](S)", "#Q=[](O)", ""]


@pytest.mark.parametrize(
    ("comment", "placed", "expected"),
    [
        ("#Q=[S](T)IO", "Z", "#Q=[S](T)IO"),
        ("#Q=[S](T)IO", "I", "#Q=[S](T)IO"),
        ("#Q= [] (t) io", "", "#Q=[](T)IO"),
        ("#Q=[](T)I;well done", "I", "#Q=[](T);well done"),
        ("#Q=[](T);#Q=[L](J)", "T", "#Q=[L](J)"),
    ],
)
def test_the_corners_of_a_quiz(comment, placed, expected):
    assert next_comment(read_quiz(comment), placed) == expected


@pytest.mark.parametrize(
    "text",
    [
        f"https://fumen.zui.jp/?{FLAGS}#english.js",
        f"https://harddrop.com/fumen/?m{FLAGS[1:]}",
        f"https://knewjade.github.io/fumen-for-mobile/#?d={quote(FLAGS, safe='')}&screen=list",
        f"Try [this](http://fumen.zui.jp/?D{FLAGS[1:]}), it works",
        f'"{FLAGS[:20]}\r\n  {FLAGS[20:30]}\u200b{FLAGS[30:]} "\n',
        f"{FLAGS}\nthanks",
        f"Look:\n{FLAGS[:20]}\n{FLAGS[20:]}\n\nTKI opener, page 3 is wrong!\nAgH",
        f"{FLAGS}\r\n어때요",
    ],
)
def test_however_it_was_pasted(text):
    assert read_pages(text) == read_pages(FLAGS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("v105@7eAA4G", "a version 105 fumen cannot be read"),
        (f"{QUIZ[:-1]}\nnice try", "page 5: cut short"),
        ("vhAAgH", "not a fumen"),
        ("v115@", "page 1: cut short"),
        (QUIZ[:-1], "page 5: cut short"),
        ("v115@vhAAg!", "has the character !"),
        ("v115@//AgH", "page 1: damaged"),
        ("v115@vDAgH", "page 1: damaged"),
        ("v115@vhAROJ", "page 1: damaged"),
        (f"{QUIZ}\n{QUIZ}", "more than one"),
        pytest.param(blank_pages(157), "more than 10000 pages", id="long"),
    ],
)
def test_what_is_wrong_is_named(text, message):
    with pytest.raises(Problem, match=message):
        read_pages(text)


def test_writing():
    assert write_fumen(Position()) == "https://fumen.zui.jp/?v115@vhAAgH"
    [page] = read_pages(write_fumen(Position(("XXXX.IIIIO",), "TIO", hold="L")))
    assert (page.rows, page.comment) == (("XXXX.IIIIO",), "#Q=[L](T)IO")


@pytest.mark.slow
@settings(max_examples=400)
@given(mistyped(FLAGS, QUIZ, HOSTILE) | st.text("vhAgH/9e", max_size=30).map("v115@vh/".__add__))
def test_fuzz(text):
    with contextlib.suppress(Problem):
        assert all(page.comment.encode() is not None for page in read_pages(text))

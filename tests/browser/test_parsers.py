"""What the page's Python reads from outside: links, records and key codes."""

import base64
import contextlib
import json
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.hosts.browser.keyboard import key_name
from chagok.hosts.browser.scores import read_score, write_score
from chagok.hosts.window import keyboard
from chagok.match.games import RULE_SETS, resized
from chagok.match.position_link import read_position_link, write_position_link
from chagok.match.positions import exports, read_position_pages
from chagok.ui.screens.history.scores import scores_table

from helpers import SAMPLES
from helpers.fuzz import mutated

RECORDS = json.loads((SAMPLES / "browser-v1.json").read_text())
SCORE = next(base64.b64decode(data) for key, data in RECORDS.items() if key.startswith("score/"))
PIECES = "rules= position= size= & = x 4 99 -1 tsu modern queue: hold: TI RG / ---------- X v115@ %"


@pytest.mark.parametrize(
    "rules, position",
    [
        (RULE_SETS["modern"], Position(("XXXX..ZZ..",), "TIO", hold="L")),
        (resized(RULE_SETS["league"], 4, 12), Position(("X...", ".T.."))),
        (RULE_SETS["tsu"], Position(("RG..OO",), "RRGB")),
    ],
)
def test_a_link_gives_back_its_position(rules, position):
    site, _, fragment = write_position_link("https://example.org/", rules, position).partition("#")
    found, (page,) = read_position_link(fragment)
    assert (site, found, page.position) == ("https://example.org/", rules, position)


@pytest.mark.parametrize("escape", [str, quote])
@pytest.mark.parametrize("shape", ["rules={}&position={}", "position={1}&Rules={0}"])
@pytest.mark.parametrize(
    "rules, row, form", [("modern", "XXXX..ZZ..", "fumen"), ("tsu", "RG..OO", "puyonexus")]
)
def test_a_link_may_hold_another(escape, shape, rules, row, form):
    inner = exports(Position((row,)), RULE_SETS[rules])[form]
    assert read_position_link(shape.format(rules, escape(inner)))[1][0].position.rows == (row,)


def test_a_link_can_be_imported_into_its_own_game():
    link = write_position_link("https://example.org/", RULE_SETS["tsu"], Position(("RG..OO",)))
    assert read_position_pages(f"<{link}>\n", RULE_SETS["tsu"])[0].position.rows == ("RG..OO",)
    with pytest.raises(Problem, match="holds a Chains position"):
        read_position_pages(link, RULE_SETS["modern"])


@pytest.mark.parametrize(
    "fragment, said",
    [("size=99x20&position=", "size, width: "), ("rule=tsu&position=", "rule: unknown key")],
)
def test_a_wrong_link_names_its_part(fragment, said):
    with pytest.raises(Problem, match=said):
        read_position_link(fragment)


@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=12))
def test_any_link_is_read_or_refused(pieces):
    for start in "", "position=", "position=queue:T&size=":
        with contextlib.suppress(Problem):
            assert read_position_link(start + "".join(pieces))[1]
        with contextlib.suppress(Problem):
            assert read_position_pages(f"https://a/#{start}{''.join(pieces)}", RULE_SETS["modern"])


def test_a_score_is_written_as_the_first_version_was():
    assert write_score(read_score(SCORE)) == SCORE


@given(mutated(json.loads(SCORE)))
def test_any_score_is_read_or_refused(table):
    with contextlib.suppress(Problem):
        assert scores_table([read_score(json.dumps(table).encode())], str).rows


def test_the_page_has_the_keys_that_the_window_has():
    codes = [
        *(f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        *(f"{kind}{number}" for kind in ("Digit", "F") for number in range(13)),
        *(f"Arrow{way}" for way in ("Left", "Right", "Up", "Down")),
        *("Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "Semicolon", "Quote"),
        *("Backquote", "Comma", "Period", "Slash", "NumpadMultiply", "NumpadAdd", "NumpadEnter"),
        *("Escape", "Backspace", "Tab", "Space", "Insert", "Delete", "Home", "End", "PageUp"),
        *("PageDown", "ShiftRight", "ControlLeft", "AltLeft", "MetaLeft", "Lang1"),
    ]
    theirs = set(map(keyboard.key_name, range(256)))
    assert set(map(key_name, codes)) == theirs - {"f5", "f11", "f12"}

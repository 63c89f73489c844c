import contextlib
from urllib.parse import quote

import pytest
from hypothesis import given, settings

from chagok.chains.links import read_link, write_ishikawa, write_nexus
from chagok.core.position import Position
from chagok.core.problem import Problem

from helpers.pasted import ISHIKAWA, NEXUS, mistyped

SIMU, CHAINSIM = "https://ishikawapuyo.net/simu/", "https://puyonexus.com/chainsim/"
PUYOP, PNDSNG = "https://www.puyop.com/s/", "https://www.pndsng.com/puyo/index.html?"
ROWS = ("..BYPO", "....RG")  # from the floor up
LONG = SIMU + "pe.html?~000012003456_c1G1"


@pytest.mark.parametrize(
    "link",
    [
        SIMU + "pe.html?a0sK_c1G1",
        SIMU + "pn.html?a0sK_c1G1__u03",
        SIMU + "pv.html?000a0sK_c0Gy",
        "http://ips.karou.jp/simu/ps.html?a0sK_c1G1",
        f"see <{SIMU}ps.html?a0sK_c1G1> for more\n",
        LONG,
        LONG.replace("~", "%7E"),
    ],
)
def test_ishikawapuyo(link):
    assert read_link(link) == (6, Position(ROWS, "RGYY"))


def test_a_full_stop_ends_a_long_form_row_early():
    assert read_link(SIMU + "pe.html?~1..02.3")[1].rows == ("B.....", ".G....", "......", "R.....")


@pytest.mark.parametrize(
    "link",
    [
        CHAINSIM + "?w=6&h=12&chain=47005681",
        CHAINSIM + "?chain=000000000047005681&amp;h=12&amp;w=6",
        CHAINSIM + "?chain=47005681#top",
        CHAINSIM + "??(6,12)47005681",
        CHAINSIM + "chainimage.php?chain=(6,12,1)47005681",
        quote(CHAINSIM + "?chain=47005681", safe=""),
    ],
)
def test_puyo_nexus(link):
    assert read_link(link) == (6, Position(ROWS))


def test_a_puyop_link_keeps_its_pairs():
    # Red over green in the third column, then two yellows lying at the left wall.
    assert read_link(PUYOP + "a0sK_1oia") == (6, Position(ROWS, "RGYY"))
    assert read_link(PUYOP + "_1o") == (6, Position((), "RG"))


def test_pndsng_has_every_colour():
    assert read_link(PNDSNG + "a70beaacdfg") == (6, Position(ROWS))


def test_writing():
    assert write_ishikawa(Position(ROWS), 6) == SIMU + "pe.html?a0sK"
    assert write_ishikawa(Position(ROWS, "RGYY"), 6) == SIMU + "ps.html?a0sK_c1G1"
    assert write_nexus(Position(ROWS), 6, 12) == CHAINSIM + "?w=6&h=12&chain=47005681"


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (SIMU + "pe.html?~09.111222", "column 2, row 2 from the floor, has a hard cell"),
        (SIMU + "pe.html?~8", "column 1, row 1 from the floor, has an iron cell"),
        (SIMU + "pe.html?~007", "column 3, row 1 from the floor, has a wall"),
        (SIMU + "pe.html?~1x", "has the character x"),
        (SIMU + "ps.html?9_c1m-", "move 2 drops nuisance"),
        (SIMU + "ps.html?9_Z1", "move 1 is not a pair"),
        (SIMU + "ps.html?9_c1c", "cut short"),
        (SIMU + "pe.html?a0sK\nnice", "give it alone"),
        (CHAINSIM + "?chain=C444555", "column 6, row 2 from the floor, has a sun cell"),
        (CHAINSIM + "?chain=B0", "column 5, row 1 from the floor, has a point cell"),
        (CHAINSIM + "?chain=49", "has the character 9"),
        (CHAINSIM + "?w=0&chain=4", "w: .* is not allowed"),
        (PUYOP + "9_1", "cut short"),
        (PUYOP + "9_Z0", "move 1 is not a pair"),
        (PNDSNG + "a72b2", "has 74 cells, and should have 78"),
        (PNDSNG + "a77h", "has the character h"),
        (PNDSNG + "a999999", "has the character 9"),
        (f"{NEXUS}\n{ISHIKAWA}", "more than one"),
    ],
)
def test_what_is_wrong_is_named(link, message):
    with pytest.raises(Problem, match=message):
        read_link(link)


@pytest.mark.slow
@settings(max_examples=400)
@given(
    mistyped(
        ISHIKAWA, LONG, NEXUS, CHAINSIM + "??(6,12)47005681", PUYOP + "9iz_1o", PNDSNG + "a76b2"
    )
)
def test_fuzz(text):
    with contextlib.suppress(Problem):
        width, position = read_link(text)
        assert all(len(row) == width and not row.strip(".RGBYPO") for row in position.rows)

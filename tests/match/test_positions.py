from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.blocks.rulesets import MODERN
from chagok.chains.rules import TSU
from chagok.core.position import MAX_QUEUE, Position, PositionPage
from chagok.core.problem import Problem
from chagok.match.games import GAMES
from chagok.match.position_link import read_position_link
from chagok.match.positions import exports, read_position_pages
from chagok.match.setup_table import checked_position, read_position

from helpers import SAMPLES
from helpers.fuzz import is_harmless
from helpers.pasted import FLAGS, HOSTILE, ISHIKAWA, NEXUS, QUIZ, blank_pages, mistyped

BLOCKS = Position(("XX.XXXXXXX", "X...XXXXXX", "JJ........"), "TIO", hold="L")
CHAINS = Position(("R.GYBO", ".RG..P", ".RG...", ".G...."), "RGBB")


def positions(text, rules=MODERN):
    return [page.position for page in read_position_pages(text, rules)]


def playable(position, rules):
    return checked_position(position, rules) == position


@pytest.mark.parametrize(("rules", "expected"), [(MODERN, BLOCKS), (TSU, CHAINS)])
def test_the_first_version_of_the_text_form(rules, expected):
    text = (SAMPLES / f"position-v1-{rules.game}.txt").read_text()
    assert read_position_pages(text, rules) == (PositionPage(expected, ""),)
    assert exports(expected, rules)["text"] == text.rstrip()


def test_text_however_it_was_typed():
    assert positions("jj________/#...GGgggg/xx.xxx xxxx/ Hold : l/QUEUE:t, i, o") == [BLOCKS]
    assert positions("queue: rg bb\nhold:", TSU) == [Position(queue="RGBB")]


@pytest.mark.parametrize(
    "text",
    [
        "https://www.puyop.com/s/9iz",
        "https://www.pndsng.com/puyo/index.html?a72b2e2dc",
        "http://www.inosendo.com/puyo/rensim/??447765",
        "447765\n",
        "000000\r\n447765",
        '"447765"',
        'CoreField field("      " // 2\n                "RRGGYB");',
    ],
)
def test_one_row_as_other_programs_write_it(text):
    assert positions(text, TSU) == [Position(("RRGGYB",))]
    assert read_position_link("position=" + quote(text)) == (TSU, read_position_pages(text, TSU))


def test_puyoai_s_cells_end_at_the_bottom_right():
    assert positions("41447765", TSU) == [Position(("RRGGYB", "....RO"))]
    assert positions('" @    "\n"RRGGYB"', TSU) == [Position(("RRGGYB", ".O...."))]
    with pytest.raises(Problem, match="row 1 is 2 cells wide"):
        positions("44\n447765", TSU)


def test_a_field_file_of_solution_finder_s():
    text = "# an opener\r\n4\r\nXX________\r\nXXX_____ZZ # the floor\r\n"
    assert positions(text) == [Position(("XXX.....ZZ", "XX........"))]


def test_our_link_needs_no_rules():
    assert read_position_link("position=queue:RG/RRG---")[0] == TSU
    assert read_position_link("position=XXX-------")[0] == MODERN
    assert positions("https://example.org/#position=RRG---", TSU) == [Position(("RRG...",))]


def test_a_queue_is_what_the_pages_go_on_to_place():
    assert [each.queue for each in positions(FLAGS)] == ["IL", "L", "", ""]


def test_a_quiz_gives_the_queue_and_the_hold():
    found = [(each.hold, each.queue) for each in positions(QUIZ)]
    assert found == [("", "TIOS"), ("T", "OS"), ("O", "S"), ("", "O"), ("", "")]


def test_the_full_rows_of_a_fumen_are_cleared():
    drawn = Position(("X.........", "." * 10, "I" * 10))
    assert positions(exports(drawn, MODERN)["fumen"]) == [Position(("X.........",))]


def test_a_comment_is_safe_to_print():
    assert read_position_pages(HOSTILE, MODERN)[0].comment == "?[2Jhi there?\ufffd"


def test_thousands_of_pages_and_a_queue_cut_to_fit():
    assert len(positions(blank_pages(156))) == 9984
    found = positions("v115@" + ("vh/" + "RQJ" * 64) * 20)
    assert [len(found[at].queue) for at in (0, -1)] == [MAX_QUEUE, 1]
    [linked] = positions("ishikawapuyo.net/simu/ps.html?_" + "c1" * 600, TSU)
    assert playable(found[0], MODERN) and playable(linked, TSU)


@pytest.mark.parametrize(
    ("text", "rules", "message"),
    [
        (QUIZ, TSU, "a fumen holds a Blocks position"),
        (NEXUS, MODERN, "this link holds a Chains position"),
        (QUIZ, MODERN.resized(6, 20), "made for a well 10 wide; this one is 6"),
        (NEXUS.replace("w=6", "w=8"), TSU, "made for a well 8 wide; this one is 6"),
        (NEXUS + "4" * 80, TSU, "has 15 rows; the most is 13"),
        ("https://tinyurl.com/abc", MODERN, "links are never fetched"),
        ("puyonexus.com/chainsim/chain/Ab3xZ", TSU, "links are never fetched"),
        ("XXXXXXXXXX", MODERN, "has a full row"),
        ("version: 2\nnew: key\n???", MODERN, "made by a newer Chagok"),
        ("next: T", MODERN, "next: unknown key"),
        ("queue: T\nQueue: I", MODERN, "queue: given twice"),
        ("queue: TXI", MODERN, 'queue: "X" is not allowed'),
        ("queue: RG B", TSU, "half a pair"),
        ("hold: R", TSU, "hold: this is for Blocks"),
    ],
)
def test_what_is_wrong_is_named(text, rules, message):
    with pytest.raises(Problem, match=message):
        read_position_pages(text, rules)


@pytest.mark.parametrize(
    ("rules", "rows", "forms"),
    [
        (MODERN, 23, "fumen text"),
        (MODERN, 24, "text"),
        (MODERN.resized(8, 20), 1, "text"),
        (TSU, 13, "ishikawapuyo puyonexus text"),
        (TSU.resized(6, 20), 14, "puyonexus text"),
        (TSU.resized(8, 12), 1, "puyonexus text"),
        (TSU.resized(20, 12), 1, "text"),
    ],
)
def test_a_form_that_cannot_hold_the_well_is_left_out(rules, rows, forms):
    assert list(exports(Position(("O".ljust(rules.size[0], "."),) * rows), rules)) == forms.split()


@st.composite
def starts(draw):
    rules = draw(st.sampled_from([MODERN, MODERN.resized(5, 10), TSU, TSU.resized(9, 20)]))
    kind, (width, height) = GAMES[rules.game], rules.size
    row = st.text("." + kind.piece_letters(rules) + kind.filler, min_size=width, max_size=width)
    rows = draw(st.lists(row | st.just("." * width), max_size=height + kind.hidden_rows))
    queue = draw(st.text(kind.piece_letters(rules), max_size=9))
    if rules.game == "chains":
        table = {"rows": rows, "queue": queue[len(queue) % 2 :]}
    else:
        rows = [row if "." in row else "." + row[1:] for row in rows]
        table = {"rows": rows, "queue": queue, "hold": draw(st.sampled_from(["", "I", "T"]))}
    return read_position(table, rules), rules


@settings(max_examples=200)
@given(starts())
def test_every_export_reads_back(start):
    position, rules = start
    for form, text in exports(position, rules).items():
        carried = position._replace(queue="") if form == "puyonexus" else position
        assert positions(text, rules) == [carried]


@pytest.mark.slow
@settings(max_examples=300)
@pytest.mark.parametrize(
    ("rules", "texts"),
    [
        (MODERN, (FLAGS, QUIZ, "v110@7eAA4G", "4\nXX________", exports(BLOCKS, MODERN)["text"])),
        (TSU, (ISHIKAWA, NEXUS, "447765", '"RR  G "', exports(CHAINS, TSU)["text"])),
    ],
)
@given(st.data())
def test_fuzz(rules, texts, data):
    try:
        found = positions(data.draw(mistyped(*texts) | st.text(max_size=20)), rules)
    except Problem as problem:
        assert is_harmless(str(problem))
    else:
        assert found and all(playable(position, rules) for position in found)
